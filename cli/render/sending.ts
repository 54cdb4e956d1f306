import type { List } from "../../core/actions/list.ts";
import type { SavedAttachment } from "../../core/actions/sending/attachments.ts";
import type { SENDING_ACTIONS } from "../../core/actions/sending/declarations.ts";
import type { ShownPoll } from "../../core/actions/sending/polls.ts";
import type { Reaction } from "../../core/actions/sending/reactions.ts";
import type { OpenedAttachment } from "../../core/actions/sending/read-attachment.ts";
import type { Sent } from "../../core/actions/sending/send.ts";
import type { Message } from "../../core/view/values.ts";
import type { Renderers } from "../command.ts";
import { countText, sizeText, timeText } from "../terminal/format.ts";
import { block, bold, dim, green, join, type Line, line } from "../terminal/line.ts";
import type { Renderer } from "../terminal/output.ts";
import { attachmentLines, pollLines } from "./attachment.ts";
import { messagesLines } from "./message.ts";

function sentLine(verb: string, { chat, id, scheduledAt, attachments }: Message): Line {
  const what = scheduledAt ? line`${green("Scheduled")} for ${timeText(scheduledAt)}` : green(verb);
  const carried = attachments.flatMap((one) => attachmentLines(one).slice(0, 1));
  return join([line`${what} to ${bold(chat)}`, dim(id), ...carried], "  ");
}

export const sent =
  (verb: string): Renderer<Pick<Sent, "message" | "parts">> => ({ message, parts = [message] }, out) =>
    out.print(parts.map((part) => sentLine(verb, part)));

const poll: Renderer<ShownPoll> = (value, out) => out.print(block(pollLines(value), "", out.width));

const reactions: Renderer<List<Reaction>> = ({ items }, out) => {
  if (items.length === 0) return out.note("No reactions.");
  out.print(join(items.map(({ emoji, count, own }) => join([emoji, count, own && green("(yours)")])), "   "));
};

/** Only the paths go to stdout, so that a script can take them. */
const savedFiles: Renderer<List<SavedAttachment>> = ({ items }, out) => {
  out.print(items.map(({ path }) => line`${path}`));
  out.note(`Saved ${countText(items.length, "file")}, ${sizeText(items.reduce((sum, { size }) => sum + size, 0))}.`);
};

const openedAttachment: Renderer<OpenedAttachment> = ({ attachment, text, image, number, count }, out) => {
  out.print([...block(attachmentLines(attachment), "", out.width), ...text ? block(text, dim("│ "), out.width) : []]);
  if (image) out.note("A picture cannot be shown here. Save it with `max messages download`.");
  if (count > 1) out.note(`This is attachment ${number} of ${count}. Choose another with --number.`);
};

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
  "messages.download": savedFiles,
  "messages.attachment": openedAttachment,
  "reactions.list": reactions,
  "reactions.add": reactions,
  "reactions.remove": reactions,
  "polls.show": poll,
  "polls.vote": poll,
  "polls.create": sent("Sent"),
  "polls.close": poll,
};
