import type { SENDING_ACTIONS } from "../../core/actions/sending/declarations.ts";
import type { Sent } from "../../core/actions/sending/send.ts";
import type { Message } from "../../core/view/values.ts";
import type { Renderers } from "../command.ts";
import { countText, timeText } from "../terminal/format.ts";
import { bold, dim, green, join, type Line, line } from "../terminal/line.ts";
import type { Renderer } from "../terminal/output.ts";
import { attachmentLines } from "./attachment.ts";
import { messagesLines } from "./message.ts";

function sentLine(verb: string, { chat, id, scheduledAt, attachments }: Message): Line {
  const what = scheduledAt ? line`${green("Scheduled")} for ${timeText(scheduledAt)}` : green(verb);
  const carried = attachments.flatMap((one) => attachmentLines(one).slice(0, 1));
  return join([line`${what} to ${bold(chat)}`, dim(id), ...carried], "  ");
}

export const sent =
  (verb: string): Renderer<Pick<Sent, "message" | "parts">> => ({ message, parts = [message] }, out) =>
    out.print(parts.map((part) => sentLine(verb, part)));

export const renderers: Renderers<typeof SENDING_ACTIONS> = {
  "messages.send": sent("Sent"),
  "messages.scheduled"({ items, hasMore }, out) {
    if (items.length === 0) return out.note("Nothing is scheduled.");
    out.print(messagesLines(items, out.width));
    out.note(`${hasMore ? "There may be more. " : ""}To change or cancel one, use the MAX app.`);
  },
  "messages.edit": ({ message }, out) =>
    out.print(line`${green("Edited")} in ${bold(message.chat)}  ${dim(message.id)}`),
  "messages.forward": sent("Forwarded"),
  "messages.delete"({ chat, messageIds, forEveryone }, out) {
    const scope = forEveryone ? "for everyone" : "for this account only";
    out.print(line`${green("Deleted")} ${countText(messageIds.length, "message")} in ${bold(chat)}, ${scope}`);
  },
  "messages.pin": (pinned, out) =>
    out.print(line`${green("Pinned")} in ${bold(pinned.chat)}  ${dim(pinned.pinnedMessageId!)}`),
  "messages.unpin": ({ chat }, out) => out.print(line`${green("Unpinned")} in ${bold(chat)}`),
};
