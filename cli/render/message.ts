/** How one message reads in the terminal. Only its header starts at the margin. */
import type { Message, Quote } from "../../core/view/values.ts";
import { timeText } from "../terminal/format.ts";
import { block, bold, cyan, dim, green, join, type Line, line, truncate, widthOf, yellow } from "../terminal/line.ts";

const GUTTER = dim("│ ");

function content({ text, attachments }: Message | Quote, width: number): Line[] {
  return [...text === "" ? [] : block(text, "", width), ...attachments.map(({ kind }) => yellow(`[${kind}]`))];
}

function header(message: Message, width: number): Line {
  const marks = [message.editedAt && "edited", message.deleted && "deleted", message.scheduledAt && `leaves ${timeText(message.scheduledAt)}`];
  const tail = dim(join([timeText(message.time), ...marks, message.id], " · "));
  const chat = message.chat !== undefined && message.chat !== message.sender && line` ${dim("in")} ${bold(message.chat)}`;
  const who = line`${bold((message.outgoing ? green : cyan)(message.sender))}${chat}`;
  return line`${truncate(who, Math.max(20, width - widthOf(tail) - 2))}  ${tail}`;
}

export function messageLines(message: Message, width: number): Line[] {
  const { replyTo, forwarded, transcript } = message;
  const room = width - 2;
  const body = [
    ...replyTo ? [dim(truncate(`↩ ${replyTo.sender}: ${replyTo.text.split("\n")[0]}`, Math.min(room, 100)))] : [],
    ...content(message, room),
    ...forwarded ? [dim(`↪ from ${forwarded.sender}`), ...block(content(forwarded, room - 2), GUTTER, room)] : [],
    ...transcript ? block(transcript, dim("» "), room) : [],
  ];
  return [header(message, width), ...block(body, GUTTER, width)];
}

export function messagesLines(messages: readonly Message[], width: number): Line[] {
  return messages.flatMap((message) => messageLines(message, width));
}
