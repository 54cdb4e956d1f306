/** Changes to the world together with the pushes that announce them, whoever makes them. */
import { control } from "./attachments.ts";
import { addMessage } from "./build.ts";
import { isMember, presentChat, presentMessage, presentReactions, type Scene, unreadCount } from "./present.ts";
import type { Chat, Message } from "./types.ts";

export interface Stage extends Scene {
  push(opcode: number, payload?: unknown): void;
}

export function touch({ readings }: Scene, chat: Chat): void {
  if (readings.delta === "anyChange") chat.modified = Date.now();
}

export function announceChat(stage: Stage, chat: Chat): { chat: object } {
  touch(stage, chat);
  const payload = { chat: presentChat(stage, chat) };
  stage.push(135, payload);
  return payload;
}

export function postMessage(stage: Stage, chat: Chat, fields: Partial<Message>): Message {
  const message = addMessage(stage.world, chat, fields);
  chat.modified = Date.now();
  if (!isMember(stage.world, chat)) return message;
  const carriesChat = chat.messages.length === 1 || message.attaches[0]?._type === "CONTROL";
  stage.push(128, {
    chatId: chat.id,
    message: presentMessage(stage, message),
    unread: unreadCount(stage.world, chat),
    mark: chat.participants[stage.world.me],
    prevMessageId: chat.messages.at(-1) === message ? chat.messages.at(-2)?.id : undefined,
    chat: carriesChat ? presentChat(stage, chat) : undefined,
  });
  return message;
}

/** A service message, such as `add` or `title`. */
export function postEvent(stage: Stage, chat: Chat, sender: string, event: string, fields = {}): Message {
  return postMessage(stage, chat, { type: "USER", sender, attaches: [control(event, fields)] });
}

export function editMessage(stage: Stage, chat: Chat, message: Message, fields: Partial<Message>): Message {
  const updateTime = Math.max(Date.now(), (message.updateTime ?? message.time) + 1);
  Object.assign(message, fields, { status: "EDITED", updateTime });
  touch(stage, chat);
  stage.push(stage.readings.editPush, { chatId: chat.id, message: presentMessage(stage, message) });
  return message;
}

export function deleteMessages(stage: Stage, chat: Chat, messages: Message[]): void {
  for (const message of new Set(messages)) chat.messages.splice(chat.messages.lastIndexOf(message), 1);
  touch(stage, chat);
  if (stage.readings.deletionPush === 142) {
    return stage.push(142, { chat: presentChat(stage, chat), messageIds: messages.map(({ id }) => id) });
  }
  for (const { id, time, type } of messages) {
    stage.push(128, { chatId: chat.id, message: { id, time, type, status: "REMOVED" } });
  }
}

/** Sets a person's reaction, or without `emoji` takes it back. */
export function react(stage: Stage, chat: Chat, message: Message, personId: string, emoji?: string): object {
  message.reactions ??= {};
  if (emoji) message.reactions[personId] = emoji;
  else delete message.reactions[personId];
  const reactionInfo = presentReactions(stage.world, message.reactions);
  const place = { chatId: chat.id, messageId: message.id };
  if (personId === stage.world.me) stage.push(156, { ...place, reactionInfo });
  else stage.push(155, { ...place, ...reactionInfo, yourReaction: undefined });
  return { reactionInfo };
}

export function markRead(stage: Stage, chat: Chat, time: number): { unread: number; mark: number } {
  const { me } = stage.world;
  const mark = chat.participants[me] = Math.max(chat.participants[me] ?? 0, time);
  const unread = unreadCount(stage.world, chat);
  touch(stage, chat);
  stage.push(130, { chatId: chat.id, userId: me, mark, setAsUnread: false, unread });
  return { unread, mark };
}

export function admit(chat: Chat, personId: string): void {
  chat.participants[personId] ??= Date.now();
  chat.joinRequests = chat.joinRequests.filter((id) => id !== personId);
}

export function dismiss(chat: Chat, personId: string): void {
  delete chat.participants[personId];
  delete chat.admins[personId];
}

/** Sends the scheduled messages whose time has come by `now`. */
export function sendScheduled(stage: Stage, now: number): void {
  const { world } = stage;
  for (const entry of world.scheduled.filter(({ message }) => message.delayedAttributes!.timeToFire <= now)) {
    const { id, time: _time, delayedAttributes: _delayed, ...content } = entry.message;
    world.scheduled.splice(world.scheduled.indexOf(entry), 1);
    stage.push(154, { chatId: entry.chatId, updateTypeId: 3, messageIds: [id] });
    postMessage(stage, world.chats[entry.chatId]!, content);
  }
}
