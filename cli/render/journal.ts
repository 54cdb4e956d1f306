import type { JOURNAL_ACTIONS } from "../../core/actions/journal/declarations.ts";
import type { JournalRow } from "../../core/policy/journal.ts";
import type { Renderers } from "../command.ts";
import { countText, sizeText, timeText } from "../terminal/format.ts";
import { dim, green, join, red, yellow } from "../terminal/line.ts";
import { type Column, MORE, remarkedTable } from "../terminal/table.ts";

const COLOURS = { sent: green, refused: red, failed: red, unknown: yellow };

function remarks({ length, attachments = [], reason, outcome, sendId, scheduledAt }: JournalRow) {
  return join([
    outcome === "unknown" && sendId ? `--send-id ${sendId}` : reason,
    length > 0 && countText(length, "char"),
    ...attachments.map(({ kind, size }) => `${kind} ${sizeText(size)}`),
    scheduledAt && `for ${timeText(scheduledAt)}`,
  ], ", ");
}

const COLUMNS: Column<JournalRow>[] = [
  { title: "TIME", cell: ({ time }) => dim(timeText(time)) },
  { title: "ACTION", cell: ({ action }) => action.replaceAll(".", " ") },
  { title: "CHAT", cell: ({ chatId }) => chatId ?? "-", alignRight: true },
  { title: "OUTCOME", cell: ({ outcome }) => COLOURS[outcome](outcome) },
];

export const renderers: Renderers<typeof JOURNAL_ACTIONS> = {
  "sends.list"({ items, hasMore }, out) {
    if (items.length === 0) return out.note("The journal is empty.");
    out.print(remarkedTable(items, COLUMNS, remarks, out.width));
    if (hasMore) out.note(MORE);
  },
};
