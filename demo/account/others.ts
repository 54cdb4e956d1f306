import { issueToken } from "./operations/qr-login.ts";
import type { Service } from "./operations/operation.ts";
import { addDialog, dialogId, findMessage, newToken } from "./world/build.ts";
import * as changes from "./world/changes.ts";
import { presentChat } from "./world/present.ts";
import type { Chat, Message } from "./world/types.ts";

/** What other people, the account's other devices and MAX itself do. Each changes the world and pushes if it can. */
export function othersOf(service: Service, endConnections: () => void) {
  const { world } = service;

  function chatOf(chatId: string): Chat {
    const partner = dialogId(world.me, chatId);
    const chat = world.chats[chatId] ?? (world.people[partner] && addDialog(world, partner));
    if (!chat) throw new Error(`The world has no chat ${chatId}.`);
    return chat;
  }

  function placeOf(chatId: string, messageId: string): [Chat, Message] {
    const message = findMessage(chatOf(chatId), messageId);
    if (!message) throw new Error(`Chat ${chatId} has no message ${messageId}.`);
    return [chatOf(chatId), message];
  }

  const content = (given: string | Partial<Message>) => typeof given === "string" ? { text: given } : given;

  return {
    /** A message arrives: by default now, from the first other member. */
    receive: (chatId: string, message: string | Partial<Message>): Message =>
      changes.postMessage(service, chatOf(chatId), content(message)),

    edit: (chatId: string, messageId: string, change: string | Partial<Message>): Message =>
      changes.editMessage(service, ...placeOf(chatId, messageId), { elements: undefined, ...content(change) }),

    delete(chatId: string, messageId: string): void {
      const [chat, message] = placeOf(chatId, messageId);
      changes.deleteMessages(service, chat, [message]);
    },

    /** Without `emoji` the person takes their reaction back. */
    react(chatId: string, messageId: string, personId: string, emoji?: string): void {
      changes.react(service, ...placeOf(chatId, messageId), personId, emoji);
    },

    /** The person joins by the link, or is added by `by`. */
    join(chatId: string, personId: string, by?: string): Message {
      changes.admit(chatOf(chatId), personId);
      if (by) return changes.postEvent(service, chatOf(chatId), by, "add", { userIds: [personId] });
      return changes.postEvent(service, chatOf(chatId), personId, "joinByLink");
    },

    /** The person leaves, or is removed by `by`. */
    leave(chatId: string, personId: string, by?: string): Message {
      const chat = chatOf(chatId);
      changes.dismiss(chat, personId);
      if (personId === world.me) service.push(135, { chat: presentChat(service, chat) });
      if (by) return changes.postEvent(service, chat, by, "remove", { userId: personId });
      return changes.postEvent(service, chat, personId, "leave");
    },

    requestToJoin(chatId: string, personId: string): void {
      chatOf(chatId).joinRequests.push(personId);
    },

    rename(chatId: string, title: string): Message {
      const chat = Object.assign(chatOf(chatId), { title });
      return changes.postEvent(service, chat, chat.owner, "title", { title });
    },

    /** The account reads the chat on its phone, by default to the end. */
    readElsewhere(chatId: string, until?: number): void {
      changes.markRead(service, chatOf(chatId), until ?? chatOf(chatId).lastEventTime);
    },

    /** -1 mutes for good and 0 unmutes. */
    mute(chatId: string, until = -1): void {
      chatOf(chatId).mutedUntil = until;
      service.push(134, { config: { hash: crypto.randomUUID(), chats: { [chatId]: { dontDisturbUntil: until } } } });
    },

    /** Sends the whole scheduled queue now. */
    sendScheduled: (): void => changes.sendScheduled(service, Infinity),

    /** The phone confirms a QR code: the one with this link, or all that are shown. Tells whether there was one. */
    scanQr(qrLink?: string): boolean {
      const shown = [...service.tracks.values()]
        .filter((track) => track.step === "shown" && track.qrLink === (qrLink ?? track.qrLink));
      for (const track of shown) track.step = "scanned";
      return shown.length > 0;
    },

    /** The next login answers with a new token. The old one keeps working. */
    rotateToken(): string {
      world.tokens.push(newToken());
      return issueToken(world);
    },

    /** Later logins are refused. Live connections stay. */
    revokeToken(): void {
      world.tokens = [];
    },

    /** MAX ends the session: push 20, a close, and a dead token. */
    logOut(): void {
      world.tokens = [];
      service.push(20);
      endConnections();
    },
  };
}

export type Others = ReturnType<typeof othersOf>;
