/** The messages that a write acts on, and keeping what it made. */
import type { ChatRecord, MessageRecord } from "../../model.ts";
import { type FetchedMessage, getMessages, type Sent } from "../../protocol/operations/messages.ts";
import type { Message } from "../../view/values.ts";
import { type AccountContext, online } from "../context.ts";
import { noMessage, positionOf, withNames } from "../messages/read.ts";

/** The messages as MAX holds them now, with the raw attachments that the archive does not keep. */
export async function fetchMessages(context: AccountContext, chatId: string, ids: string[]): Promise<FetchedMessage[]> {
  const messageIds = ids.map((id) => positionOf(context, chatId, id).id);
  const fetched = await online(context).read(getMessages, { chatId, messageIds }, context);
  const records = fetched.map(({ message }) => message);
  context.archive.messages.put(records);
  await withNames(context, records);
  return ids.map((id) => {
    const found = fetched.find(({ message }) => message.id === id);
    if (!found) throw noMessage(context, chatId, id);
    return found;
  });
}

export async function fetchMessage(context: AccountContext, chatId: string, id: string): Promise<FetchedMessage> {
  return (await fetchMessages(context, chatId, [id]))[0]!;
}

/** MAX does not push a change to the connection that made it, so the answer is what keeps the archive current. */
export function keepChanged({ archive, view }: AccountContext, message: MessageRecord): Message {
  archive.messages.put([message]);
  return view.messageInChat(message);
}

export function keepSent(context: AccountContext, chat: ChatRecord, { message, unread }: Sent): Message {
  const { archive, view } = context;
  if (message.scheduledAt !== undefined) return { ...view.message(message), chat: view.title(chat) };
  const held = view.chatRecord(chat.id) ?? chat;
  archive.chats.put([{ ...held, lastEventTime: Math.max(held.lastEventTime ?? 0, message.time), unread }]);
  return keepChanged(context, message);
}
