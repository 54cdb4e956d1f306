import type { Message } from "../../core/view/values.ts";
import { bold, dim, line, truncate } from "../terminal/line.ts";
import type { Output } from "../terminal/output.ts";
import { messagesLines } from "./message.ts";

/** Messages of several chats, each chat's under its title. */
export function printByChat(items: readonly Message[], out: Output): void {
  const chats = new Map<string, Message[]>();
  for (const message of items) chats.get(message.chatId)?.push(message) ?? chats.set(message.chatId, [message]);
  [...chats].forEach(([chatId, messages], index) => {
    const title = line`${dim("──")} ${truncate(bold(messages[0]!.chat), out.width - chatId.length - 5)}  ${
      dim(chatId)
    }`;
    const lines = messagesLines(messages.map((message) => ({ ...message, chat: undefined })), out.width);
    out.print([...index > 0 ? [line``] : [], title, ...lines]);
  });
}
