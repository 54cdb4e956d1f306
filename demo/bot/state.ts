/** The stand-in's world, in the Bot API's own field names. Its integer ids are strings until they are written out. */

export type Json = Record<string, unknown>;

export interface User {
  user_id: string;
  first_name: string;
  last_name?: string;
  username?: string;
  is_bot: boolean;
}

export interface Member {
  user_id: string;
  join_time: number;
  /** Present for an admin. */
  permissions?: string[];
  alias?: string;
}

export interface Chat {
  chat_id: string;
  type: "dialog" | "chat" | "channel";
  status: "active" | "left" | "suspended";
  title?: string;
  description?: string;
  link?: string;
  owner_id?: string;
  members: Member[];
  banned: string[];
  pinned?: string;
}

export interface Body {
  mid: string;
  seq: string;
  text?: string;
  markup?: Json[];
  attachments?: Json[];
}

export interface Message {
  recipient: { chat_id: string; chat_type: Chat["type"]; user_id?: string; post_id?: string };
  timestamp: number;
  sender?: User;
  body: Body;
  link?: { type: string; sender?: User; chat_id: string; message: Body };
}

export interface Upload {
  type: string;
  /** Present once all the bytes have come. */
  name?: string;
  size: number;
  /** How many more sends will find it still being processed. */
  notReady: number;
}

export interface State {
  bot: User;
  description: string;
  commands: Json[];
  users: User[];
  chats: Chat[];
  /** Comments too, oldest first. */
  messages: Message[];
  uploads: Record<string, Upload>;
  /** The message under each pressed button, by callback id. */
  callbacks: Record<string, string>;
  webhooks: { url: string; time: number; update_types?: unknown }[];
  /** The events not yet committed; the first has the number `marker`. */
  updates: Json[];
  marker: number;
  counter: number;
}

/** Stands for the stand-in's own address in stored links, since its port changes from run to run. */
export const OWN_ORIGIN = "http://stand-in.invalid";

export const ALL_RIGHTS = [
  "read_all_messages",
  "add_remove_members",
  "add_admins",
  "change_chat_info",
  "pin_message",
  "edit_link",
  "write",
  "edit",
  "delete",
  "can_call",
  "view_stats",
];

export function userOf(state: State, id: string): User | undefined {
  return [state.bot, ...state.users].find((user) => user.user_id === id);
}

export interface Draft extends Omit<Body, "mid" | "seq"> {
  time?: number;
  link?: Message["link"];
  postId?: string;
}

export function addMessage(state: State, chat: Chat, sender: User, draft: Draft): Message {
  const { time = Date.now(), link, postId, ...content } = draft;
  const seq = BigInt(time) << 16n | BigInt(++state.counter & 0xffff);
  const hex = (value: bigint) => BigInt.asUintN(64, value).toString(16).padStart(16, "0");
  const other = chat.members.find((member) => member.user_id !== sender.user_id);
  const message: Message = {
    recipient: {
      chat_id: chat.chat_id,
      chat_type: chat.type,
      user_id: chat.type === "dialog" ? other?.user_id : undefined,
      post_id: postId,
    },
    timestamp: time,
    sender: chat.type === "channel" && postId === undefined ? undefined : sender,
    body: { mid: `mid.${hex(BigInt(chat.chat_id))}${hex(seq)}`, seq: String(seq), ...content },
    link,
  };
  state.messages.push(message);
  return message;
}

/** Someone writes where the bot can see it. */
export function receive(state: State, chatId: string, userId: string, draft: Draft): Message {
  const chat = state.chats.find((chat) => chat.chat_id === chatId)!;
  const message = addMessage(state, chat, userOf(state, userId)!, draft);
  const update_type = draft.postId === undefined ? "message_created" : "comment_created";
  state.updates.push({ update_type, timestamp: message.timestamp, message: structuredClone(message) });
  return message;
}

/** Someone presses a button under a message. Returns the callback id. */
export function press(state: State, mid: string, userId: string, payload: string, timestamp = Date.now()): string {
  const callback_id = `press-${++state.counter}`;
  state.callbacks[callback_id] = mid;
  state.updates.push({
    update_type: "message_callback",
    timestamp,
    callback: { timestamp, callback_id, payload, user: userOf(state, userId) },
    message: structuredClone(state.messages.find((message) => message.body.mid === mid) ?? null),
  });
  return callback_id;
}
