import { cleanLine, cleanLines } from "../text/clean.ts";
import { isoTime } from "../text/time.ts";
import type { StepPreview } from "./step.ts";

/** Long runs of blanks are counted rather than shown, so that they cannot push the rest out of view. */
function withoutPadding(line: string): string {
  return line.replace(/\s{8,}/g, (run) => `⟨${run.length} spaces⟩`);
}

/** Every line is marked, so that none can pass for a part of the form. */
function quoted(text: string): string[] {
  const folded = text.replace(/\n(?:[^\S\n]*\n){2,}/g, (run) => `\n⟨${run.split("\n").length - 2} blank lines⟩\n`);
  return cleanLines(folded).map((line) => `│ ${withoutPadding(line)}`);
}

function stepLines({ summary, chatId, chatTitle, text, attachments = [], details = {}, leavesAt }: StepPreview) {
  const oneLine = (value: string) => withoutPadding(cleanLine(value));
  const lines = [oneLine(summary)];
  // What others can choose comes after what they cannot.
  if (chatId !== undefined) lines.push(`Chat: ${chatId} ${oneLine(chatTitle ?? "")}`.trimEnd());
  if (leavesAt !== undefined) lines.push(`Leaves at: ${isoTime(leavesAt)}`);
  for (const { kind, size, name } of attachments) lines.push(`Attachment: ${kind}, ${size} bytes, ${oneLine(name)}`);
  for (const [name, value] of Object.entries(details)) {
    lines.push(
      ...value.includes("\n") ? [`${oneLine(name)}:`, ...quoted(value)] : [`${oneLine(name)}: ${oneLine(value)}`],
    );
  }
  if (text) lines.push(`Text, ${text.length} ${text.length === 1 ? "character" : "characters"}:`, ...quoted(text));
  return lines;
}

/** A plan as the owner reads it before saying yes. The lines are clean. */
export function planLines(steps: readonly StepPreview[]): string[] {
  return steps.flatMap((step, index) => {
    const [summary, ...rest] = stepLines(step);
    return [steps.length > 1 ? `${index + 1} of ${steps.length}. ${summary}` : summary!, ...rest];
  });
}
