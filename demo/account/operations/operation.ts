import type { Upload } from "../http/uploads.ts";
import { refuse } from "../refusal.ts";
import type { Checked, Fields } from "../wire/checks.ts";
import { findMessage } from "../world/build.ts";
import type { Stage } from "../world/changes.ts";
import { isMember } from "../world/present.ts";
import type { Chat, Message, Person, World } from "../world/types.ts";

/** What a connection has told about itself. */
export interface Session {
  phase: "new" | "greeted" | "online";
  /** The `User-Agent` of the handshake. */
  userAgent?: string;
  deviceId?: string;
}

/** A QR code that was handed out. */
export interface Track {
  qrLink: string;
  expiresAt: number;
  step: "shown" | "scanned" | "password";
}

/** The world and whatever else outlives a connection. */
export interface Service extends Stage {
  /** `http://127.0.0.1:PORT` */
  origin: string;
  tracks: Map<string, Track>;
  /** Upload slots by the id of their content. */
  slots: Map<string, Upload>;
  /** The browsers that connections have claimed to be. */
  userAgents: Set<string>;
}

export interface Context extends Service {
  session: Session;
}

export interface Operation<Request extends Fields = Fields> {
  opcode: number;
  /** The phase that the connection must be in; `online` unless given. */
  phase?: Session["phase"];
  /** It changes something, or starts an upload. */
  writes?: true;
  request: Request;
  /** Nothing returned is an empty body. */
  answer(request: Checked<Request>, context: Context): object | void;
}

export const operation = <Request extends Fields>(definition: Operation<Request>): Operation => definition;

const RIGHTS = { members: 2, admins: 4, info: 8, pin: 16, post: 256, delete: 1024 };

export function joinedChat(world: World, chatId: string): Chat {
  const chat = world.chats[chatId] ?? refuse("chat.not.found");
  return isMember(world, chat) ? chat : refuse("chat.denied");
}

export function joinedGroup(world: World, chatId: string): Chat {
  const chat = joinedChat(world, chatId);
  return chat.type === "DIALOG" ? refuse("chat.denied") : chat;
}

export const knownMessage = (chat: Chat, id: string): Message => findMessage(chat, id) ?? refuse("not.found");
export const knownPerson = (world: World, id: string): Person => world.people[id] ?? refuse("not.found");

export function needRight(world: World, chat: Chat, right: keyof typeof RIGHTS): void {
  if (chat.owner !== world.me && !((chat.admins[world.me] ?? 0) & RIGHTS[right])) refuse("chat.denied");
}
