/** The messages that a write acts on, and keeping what it made. */
import type { ChatRecord, MessageRecord } from "../../model.ts";
import { type FetchedMessage, readRawHistory, type Sent } from "../../protocol/operations/messages.ts";
import type { Message } from "../../view/values.ts";
import { type AccountContext, online } from "../context.ts";
import { noMessage, positionOf, withNames } from "../messages/read.ts";

/** History is asked by time, and several messages can share a millisecond. */
const NEIGHBOURS = 30;

/** The message as MAX holds it now, with the raw attachments that the archive does not keep. */
export async function fetchMessage(context: AccountContext, chatId: string, id: string): Promise<FetchedMessage> {
  const { time } = positionOf(context, chatId, id);
  const page = await online(context).read(readRawHistory, { chatId, from: time, backward: NEIGHBOURS }, context);
  const found = page.find(({ message }) => message.id === id && !message.deleted);
  if (!found) throw noMessage(context, chatId, id);
  context.archive.messages.put([found.message]);
  await withNames(context, [found.message]);
  return found;
}

/** MAX does not push a change to the connection that made it, so the answer is what keeps the archive current. */
export function keepChanged(context: AccountContext, message: MessageRecord, chat?: ChatRecord): Message {
  const { archive, view, notice } = context;
  online(context).keep(message.chatId, () => {
    if (chat) archive.chats.put([chat]);
    archive.messages.put([message]);
  }, notice);
  return view.messageInChat(message);
}

export function keepSent(context: AccountContext, chat: ChatRecord, { message, unread }: Sent): Message {
  const { view } = context;
  if (message.scheduledAt !== undefined) return { ...view.message(message), chat: view.title(chat) };
  const held = view.chatRecord(chat.id) ?? chat;
  const lastEventTime = Math.max(held.lastEventTime ?? 0, message.time);
  return keepChanged(context, message, { ...held, lastEventTime, unread });
}
