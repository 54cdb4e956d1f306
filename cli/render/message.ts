/** How one message reads in the terminal. Only its header starts at the margin. */
import type { Markup } from "../../core/model.ts";
import type { Message, Quote } from "../../core/view/values.ts";
import { timeText } from "../terminal/format.ts";
import { block, bold, cyan, dim, green, join, type Line, line, truncate, widthOf } from "../terminal/line.ts";
import { attachmentLines } from "./attachment.ts";
import { styledLines } from "./styled-text.ts";

const GUTTER = dim("│ ");

function content({ text, markup = [], attachments }: Message | Quote): Line[] {
  return [...text === "" ? [] : styledLines(text, markup), ...attachments.flatMap(attachmentLines)];
}

function author({ sender, chat }: Quote): Line {
  return join([sender, chat !== sender && chat], " in ");
}

function header(message: Message, width: number): Line[] {
  const marks = [
    message.editedAt && "edited",
    message.deleted && "deleted",
    message.scheduledAt && `leaves ${timeText(message.scheduledAt)}`,
  ];
  const tail = dim(join([timeText(message.time), ...marks, message.id], " · "));
  const chat = message.chat !== undefined && message.chat !== message.sender &&
    line` ${dim("in")} ${bold(message.chat)}`;
  const who = line`${bold((message.outgoing ? green : cyan)(message.sender))}${chat}`;
  // A bot's long message ids would leave no room for the names.
  return widthOf(who) + 2 + widthOf(tail) <= width ? [line`${who}  ${tail}`] : [truncate(who, width), line`  ${tail}`];
}

export function messageLines(message: Message, width: number, transcriptMarkup: Markup[] = []): Line[] {
  const { replyTo, forwarded, transcript } = message;
  const room = width - 2;
  const answered = replyTo && content({ ...replyTo, markup: [] })[0];
  const body = [
    ...replyTo ? [truncate(dim(line`↩ ${replyTo.sender}: ${answered}`), Math.min(room, 100))] : [],
    ...content(message),
    ...forwarded ? [dim(line`↪ from ${author(forwarded)}`), ...block(content(forwarded), GUTTER, room)] : [],
    ...transcript ? block(styledLines(transcript, transcriptMarkup), dim("» "), room) : [],
  ];
  return [...header(message, width), ...block(body, GUTTER, width)];
}

export function messagesLines(messages: readonly Message[], width: number): Line[] {
  return messages.flatMap((message) => messageLines(message, width));
}
