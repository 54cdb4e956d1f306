import { MaxError } from "../../core/errors.ts";
import type { InputOf } from "../../core/input/fields.ts";
import type { DOCTOR_INPUT } from "../areas/diagnostics.ts";
import { examineAll } from "../diagnostics/examination.ts";
import type { Finding } from "../diagnostics/finding.ts";
import type { Invocation } from "../invocation.ts";
import { countText } from "../terminal/format.ts";
import { block, bold, dim, green, type Line, line, pad, red, yellow } from "../terminal/line.ts";

const MARKS = { ok: green("✓"), warning: yellow("!"), problem: red("✗"), skipped: dim("-") };
const LABEL_WIDTH = 15;

function findingLines({ check, status, detail, fix }: Finding, width: number): Line[] {
  const room = width - LABEL_WIDTH;
  const rows = [...block(detail, "", room), ...fix ? block([line`${bold("fix:")} ${fix}`], "", room) : []];
  return rows.map((row, index) => line`${pad(index === 0 && line`${MARKS[status]} ${check}`, LABEL_WIDTH)}${row}`);
}

export async function doctor(cli: Invocation, { online }: InputOf<typeof DOCTOR_INPUT>): Promise<void> {
  const { out } = cli;
  const items = await examineAll(cli, online);
  out.show({ items, hasMore: false }, () => out.print(items.flatMap((finding) => findingLines(finding, out.width))));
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
