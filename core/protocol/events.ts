/** MAX's pushes as records. Typing, presence, folders and finished uploads are not used, and give no event. */
import type { MessageRecord, PersonRecord, Reactions } from "../model.ts";
import { readConfig, type ServerConfig } from "./limits.ts";
import { type ChatEntry, readChat } from "./records/chat.ts";
import { readMessage, readReactionInfo } from "./records/message.ts";
import { readPerson, readProfile } from "./records/person.ts";
import { asFields, asId, asList, asNumber, asTime, type Fields, required } from "./values.ts";

export type PushEvent =
  /** A new message, or an edit of one. */
  | { type: "message"; message: MessageRecord; edited: boolean; chat?: ChatEntry; unread?: number }
  | { type: "deleted"; chatId: string; messageIds: string[]; chat?: ChatEntry; unread?: number }
  | { type: "reactions"; chatId: string; messageId: string; reactions: Reactions }
  | { type: "read"; chatId: string; personId: string; mark: number; markedUnread: boolean; unread?: number }
  | { type: "chat"; chat: ChatEntry }
  | { type: "person"; person: PersonRecord }
  | { type: "config"; config: ServerConfig }
  /** Something changed that the push does not spell out. What is held of this chat, or of any, must be read again. */
  | { type: "stale"; chatId?: string };

interface Push {
  summary: string;
  read(push: Fields, selfId: string): PushEvent;
}

export const MESSAGE_PUSH = 128;
export const LOGOUT_PUSH = 20;

export const PUSHES: Readonly<Record<number, Push>> = {
  [MESSAGE_PUSH]: { summary: "a message was sent, edited or deleted", read: messageEvent },
  67: {
    summary: "a message was edited",
    read: (push) => ({ type: "message", message: readMessage(push.message, chatIdOf(push)), edited: true }),
  },
  130: {
    summary: "a read mark moved",
    read: (push) => ({
      type: "read",
      chatId: chatIdOf(push),
      personId: required(asId(push.userId), "`userId`"),
      mark: required(asTime(push.mark), "`mark`"),
      markedUnread: push.setAsUnread === true,
      unread: asNumber(push.unread),
    }),
  },
  131: { summary: "a contact changed", read: (push) => ({ type: "person", person: readPerson(push.contact) }) },
  134: { summary: "settings changed", read: (push) => ({ type: "config", config: readConfig(push.config) }) },
  135: { summary: "a chat changed", read: (push, selfId) => ({ type: "chat", chat: readChat(push.chat, selfId) }) },
  140: { summary: "a range of messages was deleted", read: (push) => ({ type: "stale", chatId: namedChat(push) }) },
  142: {
    summary: "messages were deleted",
    read: (push, selfId) => ({
      type: "deleted",
      chatId: chatIdOf(push),
      messageIds: required(asList(push.messageIds, asId), "`messageIds`"),
      chat: attachedChat(push, selfId),
    }),
  },
  155: { summary: "reactions changed", read: (push) => reactionsEvent(push, push) },
  156: { summary: "your reaction changed", read: (push) => reactionsEvent(push, push.reactionInfo) },
  159: { summary: "your profile changed", read: (push) => ({ type: "person", person: readProfile(push.profile) }) },
};

/** A known push that cannot be read is never dropped in silence: it makes what it touched stale. */
export function readPush(opcode: number, body: Fields | undefined, selfId: string): PushEvent | undefined {
  const push = PUSHES[opcode];
  if (push === undefined) return undefined;
  try {
    return push.read(required(body, "the push"), selfId);
  } catch {
    return { type: "stale", chatId: body && namedChat(body) };
  }
}

function messageEvent(push: Fields, selfId: string): PushEvent {
  const chatId = chatIdOf(push);
  const message = readMessage(push.message, chatId);
  const beside = { chat: attachedChat(push, selfId), unread: asNumber(push.unread) };
  if (message.deleted) return { type: "deleted", chatId, messageIds: [message.id], ...beside };
  return { type: "message", message, edited: message.editedAt !== undefined, ...beside };
}

function reactionsEvent(push: Fields, info: unknown): PushEvent {
  const messageId = required(asId(push.messageId), "`messageId`");
  return { type: "reactions", chatId: chatIdOf(push), messageId, reactions: readReactionInfo(info) };
}

function attachedChat(push: Fields, selfId: string): ChatEntry | undefined {
  return asFields(push.chat)?.type === undefined ? undefined : readChat(push.chat, selfId);
}

export function namedChat(push: Fields): string | undefined {
  return asId(push.chatId) ?? asId(asFields(push.chat)?.id);
}

function chatIdOf(push: Fields): string {
  return required(namedChat(push), "`chatId`");
}
