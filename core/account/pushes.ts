/** Keeps the archive current from pushes. */
import type { PushEvent } from "../protocol/events.ts";
import { addStretch } from "../store/stretches.ts";
import type { Session } from "./session.ts";

type Event<Type> = Extract<PushEvent, { type: Type }>;

export function applyPush(session: Session, event: PushEvent): void {
  session.archive.transaction(() => {
    switch (event.type) {
      case "message":
        return storeMessage(session, event);
      case "deleted":
        return removeMessages(session, event);
      case "read":
        return moveReadMark(session, event);
      case "chat":
        return session.storeChats([event.chat]);
      case "person":
        return session.archive.people.put([event.person]);
      case "config":
        return session.applyConfig(event.config);
      case "stale":
        return distrust(session, event.chatId);
    }
  });
}

function storeMessage(session: Session, { message, edited, chat: entry, unread }: Event<"message">): void {
  const { archive, login, checked } = session;
  const { chatId, time } = message;
  if (message.scheduledAt !== undefined && message.scheduledAt > time) return;
  const isNew = !edited && session.storeLatest(message);
  if (edited) archive.messages.put([message]);
  if (entry) session.storeChats([entry]);
  const chat = archive.chats.get(chatId);
  if (!chat || chat.left) session.doubtfulChats.add(chatId);
  if (!chat || edited) return;

  const addsUnread = isNew && message.senderId !== login.self.id && time > (chat.readUntil ?? 0);
  archive.chats.update(chatId, {
    lastEventTime: Math.max(time, chat.lastEventTime ?? 0),
    unread: unread ?? entry?.chat.unread ?? (chat.unread ?? 0) + Number(addsUnread),
  });
  // All that is sent after the login is pushed, so the chat is whole from here on.
  if (time <= login.resume.time) return;
  const stretches = addStretch(checked.get(chatId) ?? [], { from: time, to: Infinity });
  checked.set(chatId, stretches);
  archive.coverage.add(chatId, { from: stretches.at(-1)!.from, to: time });
}

function removeMessages(session: Session, { chatId, messageIds, chat: entry, unread }: Event<"deleted">): void {
  session.archive.messages.remove(chatId, messageIds);
  if (entry) session.storeChats([entry]);
  if (unread !== undefined) session.archive.chats.update(chatId, { unread });
  else if (entry?.chat.unread === undefined && session.archive.chats.get(chatId)?.unread) {
    session.doubtfulChats.add(chatId);
  }
}

function moveReadMark(session: Session, { chatId, personId, mark, markedUnread, unread }: Event<"read">): void {
  const chat = session.archive.chats.get(chatId);
  if (!chat || personId !== session.login.self.id) return;
  const left = unread ?? (!markedUnread && mark >= (chat.lastEventTime ?? 0) ? 0 : undefined);
  session.archive.chats.update(chatId, { readUntil: markedUnread ? undefined : mark, unread: left });
  if (left === undefined) session.doubtfulChats.add(chatId);
}

/** What is held may no longer be what MAX has, so the next reader compares it again. */
export function distrust(session: Session, chatId: string | undefined): void {
  if (chatId === undefined) return session.checked.clear();
  session.checked.delete(chatId);
  session.doubtfulChats.add(chatId);
}
