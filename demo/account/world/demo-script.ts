import { addMessage } from "./build.ts";
import type { Chat, Message, World } from "./types.ts";

export const HOUR = 60;
export const DAY = 24 * HOUR;

/** Writes one chat's history. Times are minutes ago. */
export interface Script {
  chat: Chat;
  /** Without a sender it is a channel's post. */
  say(minutesAgo: number, sender: string | undefined, text: string, fields?: Partial<Message>): Message;
  /** What follows is unread. */
  readSoFar(): void;
}

export function scriptOf(world: World, now: number, chat: Chat): Script {
  return {
    chat,
    say(minutesAgo, sender, text, fields) {
      // The seconds differ, so that no two chats tie.
      const time = now - minutesAgo * 60_000 - world.serial * 37;
      return addMessage(world, chat, { time, ...(sender && { sender }), text, ...fields });
    },
    readSoFar() {
      chat.participants[world.me] = chat.lastEventTime;
    },
  };
}
