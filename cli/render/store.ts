import type { STORE_ACTIONS } from "../../core/actions/store/declarations.ts";
import type { FetchedChat } from "../../core/actions/store/fetch-chats.ts";
import type { Hit, Unseen } from "../../core/actions/store/search.ts";
import type { Span } from "../../core/actions/store/spans.ts";
import type { ChatStatus } from "../../core/actions/store/status.ts";
import type { TextRange } from "../../core/store/codes.ts";
import type { Message, Quote } from "../../core/view/values.ts";
import type { Renderers } from "../command.ts";
import { countText, dateText, sizeText, timeText } from "../terminal/format.ts";
import { block, dim, green, type Line, line, pad, widthOf, yellow } from "../terminal/line.ts";
import type { Output } from "../terminal/output.ts";
import { writtenPath } from "../terminal/paths.ts";
import { type Column, details, MORE, table } from "../terminal/table.ts";
import { messageLines, messagesLines } from "./message.ts";

const asMarkup = (ranges: readonly TextRange[] = []) => ranges.map((range) => ({ type: "MATCH", ...range }));

function marked<Text extends Message | Quote>(text: Text, ranges: readonly TextRange[] | undefined): Text {
  return { ...text, markup: [...text.markup ?? [], ...asMarkup(ranges)] };
}

function hitLines(hit: Hit, width: number): Line[] {
  const forwarded = hit.forwarded && marked(hit.forwarded, hit.forwardedHighlights);
  const found = messageLines({ ...marked(hit, hit.highlights), forwarded }, width, asMarkup(hit.transcriptHighlights));
  if (!hit.before || !hit.after) return found;
  const around = (messages: Message[]) => block(messagesLines(messages, width - 4), dim("┊   "), width);
  return [...around(hit.before), ...found, ...around(hit.after), line``];
}

function unseenText({ chatsWithHoles, chatsSearched, after, hint }: Unseen): string {
  const lacking = chatsSearched === 1 ? "the chat is" : `${chatsWithHoles} of ${chatsSearched} chats are`;
  const held = chatsSearched === 0
    ? "it is empty"
    : chatsWithHoles > 0
    ? `${lacking} not held whole`
    : "it has no holes";
  return `Searched the archive${after ? `, which ends ${timeText(after)}` : ""}: ${held}. ${hint ?? ""}`.trimEnd();
}

const spanText = ({ from, to }: Span) => `${from === null ? "the start" : timeText(from)} to ${timeText(to)}`;

function heldText({ whole, stretches, holes }: ChatStatus): Line {
  if (whole) return green("whole");
  const from = stretches.at(-1)?.from;
  if (from === undefined) return dim("not fetched");
  return yellow(
    from && holes.length === 1 && holes[0]!.from === null ? `since ${dateText(from)}` : countText(holes.length, "hole"),
  );
}

const CHAT: Column<ChatStatus> = { title: "CHAT", cell: ({ title }) => title, flexible: true };
const HOLDINGS: Column<ChatStatus>[] = [
  { title: "MESSAGES", cell: ({ messages }) => messages, alignRight: true },
  { title: "HELD", cell: heldText },
];

function chatDetails(chat: ChatStatus, out: Output): Line[] {
  const { title, chatId, messages, stretches, holes, rechecked } = chat;
  return details(out, {
    chat: line`${title} ${dim(chatId)}`,
    messages,
    "held whole": stretches.map(spanText).join("\n"),
    holes: holes.map(spanText).join("\n") || green("none"),
    rechecked: rechecked &&
      `${timeText(rechecked.to)}, back to ${rechecked.from ? timeText(rechecked.from) : "the start"}`,
  });
}

const changed = (title: string, count: (chat: FetchedChat) => number): Column<FetchedChat> => ({
  title,
  cell: (chat) => count(chat) || dim(0),
  alignRight: true,
});

export const renderers: Renderers<typeof STORE_ACTIONS> = {
  "messages.search"({ items, hasMore, correctedQuery, unseen }, out) {
    if (correctedQuery !== undefined) out.note(`Nothing as typed. In the other keyboard layout: ${correctedQuery}`);
    if (items.length === 0) out.note("Nothing found.");
    else out.print(items.flatMap((hit) => hitLines(hit, out.width)));
    if (hasMore) out.note(MORE);
    out.note(unseenText(unseen));
  },
  "store.status"({ items, hasMore, totals, hint }, out) {
    if (totals.chats === 1) out.print(chatDetails(items[0]!, out));
    else {
      out.print(
        table(
          items,
          [{ title: "ID", cell: ({ chatId }) => dim(chatId), alignRight: true }, CHAT, ...HOLDINGS],
          out.width,
        ),
      );
      if (hasMore) out.note(MORE);
      out.print(
        line`${countText(totals.messages, "message")}; ${totals.wholeChats} of ${totals.chats} chats held whole.`,
      );
    }
    if (hint) out.note(hint);
  },
  "store.fetch"({ items, hasMore }, out) {
    out.print(table<FetchedChat>(items, [
      CHAT,
      changed("NEW", ({ added }) => added),
      changed("EDITED", ({ edited }) => edited),
      changed("DELETED", ({ deleted }) => deleted),
      ...HOLDINGS,
      {
        title: "READ BACK TO",
        cell: ({ rechecked }) => rechecked && (rechecked.from ? dateText(rechecked.from) : "the start"),
      },
    ], out.width));
    for (const { title, refused } of items) if (refused) out.warn(line`${title}: ${refused}`);
    if (hasMore) out.note("Some history is still missing. The same command goes on from here.");
    if (items.some(({ rechecked, stretches }) => (rechecked?.from ?? null) !== (stretches[0]?.from ?? null))) {
      out.note("Edits and deletions before that date are repaired with --recheck.");
    }
  },
  "store.export"({ items, incomplete, files, hint }, out) {
    const written = items.filter(({ path }) => path !== "-").map((one) => ({
      ...one,
      path: writtenPath(one.path, out),
    }));
    const widest = out.width === Infinity ? 0 : written.reduce((most, { path }) => Math.max(most, widthOf(path)), 0);
    for (const { path, messages, size } of written) {
      out.print(line`${pad(path, widest)}  ${dim(`${countText(messages, "message")}, ${sizeText(size)}`)}`);
    }
    if (files) out.note(`Saved ${countText(files.saved, "file")}.`);
    for (const { messageId, reason } of files?.failed ?? []) {
      out.warn(line`No file for message ${messageId}: ${reason}`);
    }
    if (hint) out.note(`${countText(incomplete.length, "chat is", "chats are")} not held whole. ${hint}`);
  },
};
