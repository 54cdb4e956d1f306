import type { FileShelf } from "./shelf.ts";
import type { Chat, Json, Message, State } from "./state.ts";

/** What nobody knows about the real service, each with the reading that the stand-in plays. */
export interface Readings {
  /** What a poll with no marker returns. */
  withoutMarker: "uncommitted" | "latest";
  /** Whether an event that was handed out comes again until a marker commits it. */
  redelivers: boolean;
  /** How a poll is answered while a webhook is set. */
  pollWithWebhook: "refused" | "empty";
  /** Which pair of time bounds history obeys. */
  bounds: "both" | "from-to" | "before-after";
  inclusiveBounds: boolean;
  /** Whether a comment must belong to the post in the path. */
  checksCommentPost: boolean;
  addsMembers: boolean;
  /** Whether an empty list and a null are sent or left out. */
  emptyFields: "sent" | "omitted";
  /** How many sends find a fresh upload still being processed. */
  notReady: number;
  requestsPerSecond: number;
  /** Seconds; absent for no header. */
  retryAfter?: number;
}

export interface Call {
  state: State;
  readings: Readings;
  shelf: FileShelf;
  /** Path and query parameters. */
  args: Record<string, string | undefined>;
  body: Json;
  /** Resolves when an event arrives, the time passes or the client leaves. */
  nextEvent(ms: number): Promise<void>;
}

export interface Route {
  id: string;
  call: string;
  /** Query parameters and their patterns; `!` ends the name of a required one. */
  query?: Record<string, RegExp>;
  body?: Check;
  answer(call: Call): Json | Message | Promise<Json>;
}

export type Check = (value: unknown) => boolean;

export class Refusal extends Error {
  readonly status: number;
  readonly answer: Json;

  constructor(status: number, answer: Json) {
    super(String(answer.message));
    this.status = status;
    this.answer = answer;
  }
}

export const DONE = { success: true };

export function refuse(status: number, code: string, message: string): never {
  throw new Refusal(status, { code, message });
}

export function invalid(message: string): never {
  refuse(400, "proto.payload", message);
}

/** Many writes fail with HTTP 200. */
export function decline(message: string): never {
  throw new Refusal(200, { success: false, message });
}

export function chatOf({ state }: Call, id: string | undefined): Chat {
  const chat = state.chats.find(({ chat_id }) => chat_id === id);
  if (!chat) refuse(404, "chat.not.found", `Chat ${id} not found`);
  return chat.status === "left" ? refuse(403, "chat.denied", `Not a member of ${id}`) : chat;
}

export function hasRight({ state }: Call, chat: Chat, right: string): boolean {
  return chat.members.some((member) => member.user_id === state.bot.user_id && member.permissions?.includes(right));
}

/** A chat in which the bot has this right. Dialogs have no admins. */
export function chatWithRight(call: Call, id: string | undefined, right: string): Chat {
  const chat = chatOf(call, id);
  return chat.type === "dialog" || hasRight(call, chat, right) ? chat : refuse(403, "chat.denied", `No right ${right}`);
}

export function messageOf({ state }: Call, mid: unknown): Message {
  return state.messages.find(({ body }) => body.mid === mid) ?? refuse(404, "not.found", `Message ${mid} not found`);
}
