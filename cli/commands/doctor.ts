import { MaxError } from "../../core/errors.ts";
import type { InputOf } from "../../core/input/fields.ts";
import type { DOCTOR_INPUT } from "../areas/diagnostics.ts";
import { examineAll } from "../diagnostics/examination.ts";
import type { Finding } from "../diagnostics/finding.ts";
import type { Invocation } from "../invocation.ts";
import { countText } from "../terminal/format.ts";
import { bold, dim, green, labelled, type Line, line, pad, prose, red, yellow } from "../terminal/line.ts";
import type { Output } from "../terminal/output.ts";
import { withTilde } from "../terminal/paths.ts";

const MARKS = { ok: green("✓"), warning: yellow("!"), problem: red("✗"), skipped: dim("-") };
const LABEL_WIDTH = 15;
const FIX = "fix: ";

function findingLines({ check, status, detail, fix }: Finding, out: Output): Line[] {
  const said = (text: string, indent: number) => prose(out.address(text), Math.max(20, out.width - indent));
  return labelled(pad(line`${MARKS[status]} ${check}`, LABEL_WIDTH), [
    ...said(withTilde(detail, out), LABEL_WIDTH),
    ...fix ? labelled(bold(FIX), said(fix, LABEL_WIDTH + FIX.length)) : [],
  ]);
}

export async function doctor(cli: Invocation, { online }: InputOf<typeof DOCTOR_INPUT>): Promise<void> {
  const { out } = cli;
  const items = await examineAll(cli, online);
  out.show({ items, hasMore: false }, () => out.print(items.flatMap((finding) => findingLines(finding, out))));
  const problems = items.filter(({ status }) => status === "problem");
  if (problems[0] === undefined) return;
  const names = problems.map(({ check }) => check).join(", ");
  throw new MaxError(
    problems[0].error?.code ?? "configuration_error",
    `${countText(problems.length, "problem")}: ${names}.`,
    {
      hint: "Apply the fix given with each.",
    },
  );
}
