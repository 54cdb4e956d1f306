import type { DryRun } from "../../core/actions/client.ts";
import type { StepPreview } from "../../core/policy/step.ts";
import { isoTime } from "../../core/text/time.ts";
import { countText, sizeText, timeText } from "../terminal/format.ts";
import { block, bold, dim, type Line, line } from "../terminal/line.ts";
import type { Renderer } from "../terminal/output.ts";

/** Runs of blank space are shown as a count, so that padding cannot push any of the text out of view. */
function withoutPadding(text: string): string {
  return text
    .replace(/\n(?:[^\S\n]*\n){2,}/g, (run) => `\n[${run.split("\n").length - 2} empty lines]\n`)
    .replace(/[^\S\n]{9,}/g, (run) => ` [${run.length} spaces] `);
}

export function stepLines({ summary, chatId, chatTitle, text, attachments = [], details = {}, leavesAt }: StepPreview, width: number): Line[] {
  const part = (label: string, value: string) =>
    value.includes("\n")
      ? [dim(`  ${label}:`), ...block(withoutPadding(value), dim("  │ "), width)]
      : block([line`${dim(`${label}:`)} ${withoutPadding(value)}`], "  ", width);
  return [
    bold(summary),
    ...chatId === undefined ? [] : block([line`${dim("chat:")} ${chatId} ${bold(chatTitle)}`], "  ", width),
    ...leavesAt === undefined ? [] : part("leaves", timeText(isoTime(leavesAt))),
    ...Object.entries(details).flatMap(([label, value]) => part(label, value)),
    ...attachments.flatMap(({ kind, name, size }) => part(kind, `${name} (${sizeText(size)})`)),
    ...text ? [dim(`  text, ${countText(text.length, "character")}:`), ...block(withoutPadding(text), dim("  │ "), width)] : [],
  ];
}

export const dryRun: Renderer<DryRun> = ({ steps }, out) => {
  out.print(steps.flatMap((step) => stepLines(step, out.width)));
  out.note(steps.length === 0 ? "There is nothing to do." : "A dry run: the checks pass, and nothing was done.");
};
