/**
 * What MAX told us, as the archive keeps it. Ids are strings, times are Unix milliseconds and no text is cleaned or
 * masked. Callers never get these values: they get what `core/view` makes of them.
 */

export type ChatKind = "dialog" | "group" | "channel" | "saved";

/** Saved messages. A real id, so never test an id for truthiness. */
export const SAVED_CHAT_ID = "0";

/** Begins the id that a message gets when MAX gave it none. No request can name such a message. */
export const UNNAMED = "unnamed.";

/** Whether a typed chat is an id, a 64-bit integer spelt in its one way, rather than part of a title. */
export function isChatId(typed: string): boolean {
  return /^-?\d{1,19}$/.test(typed) && String(BigInt.asIntN(64, BigInt(typed))) === typed;
}

export function isPersonId(typed: string): boolean {
  return /^[1-9]/.test(typed) && isChatId(typed);
}

/** A field that is absent was not sent, which in a delta means unchanged. */
export interface ChatRecord {
  id: string;
  kind: ChatKind;
  /** Absent for a dialog, which is named after its partner. */
  title?: string;
  partnerId?: string;
  description?: string;
  unread?: number;
  lastEventTime?: number;
  /** The account's own read mark. */
  readUntil?: number;
  /** -1 for good, 0 for not muted, else a time. */
  mutedUntil?: number;
  memberCount?: number;
  ownerId?: string;
  adminIds?: string[];
  link?: string;
  isPublic?: boolean;
  /** MAX's flags by their wire names. */
  options?: Record<string, boolean>;
  pinnedMessageId?: string;
  /** The account has left the chat or was removed from it. */
  left?: boolean;
  /** The account's own request to join awaits approval. */
  joinPending?: boolean;
}

export function isMuted({ mutedUntil = 0 }: ChatRecord): boolean {
  return mutedUntil === -1 || mutedUntil > Date.now();
}

export interface PersonRecord {
  id: string;
  /** The name to show: the one this account gave them, else their own. */
  name?: string;
  /** The person's own name, as they set it. */
  firstName?: string;
  lastName?: string;
  username?: string;
  /** Digits with a leading plus. */
  phone?: string;
  description?: string;
  isBot?: boolean;
  status?: "contact" | "removed" | "blocked";
  registeredAt?: number;
}

/** A styled range of a text, in UTF-16 code units. */
export interface Markup {
  /** MAX's name for the style, such as `STRONG`; unknown ones are kept. */
  type: string;
  from: number;
  length: number;
  url?: string;
}

export interface PollAnswer {
  id: number;
  text: string;
  votes: number;
  chosen: boolean;
}

export interface Button {
  type: string;
  text: string;
  payload?: string;
  url?: string;
}

export type Attachment =
  | { kind: "photo"; id?: string; url?: string; width?: number; height?: number }
  | { kind: "video"; id?: string; url?: string; durationMs?: number; width?: number; height?: number; round?: boolean }
  | { kind: "file"; id?: string; url?: string; name?: string; size?: number }
  | { kind: "voice"; id?: string; url?: string; durationMs?: number }
  | { kind: "sticker"; id?: string; url?: string }
  | { kind: "link"; url?: string; title?: string; description?: string }
  | { kind: "contact"; personId?: string; name?: string }
  | { kind: "location"; latitude?: number; longitude?: number }
  | { kind: "call"; video: boolean; result?: string; duration?: number }
  | { kind: "keyboard"; buttons: Button[][] }
  | {
    kind: "poll";
    id?: string;
    title: string;
    answers: PollAnswer[];
    total: number;
    anonymous: boolean;
    multiple: boolean;
    revote: boolean;
    closed: boolean;
  }
  | { kind: "event"; event: string; personIds?: string[]; title?: string }
  | { kind: "unknown"; type: string };

export interface MessageContent {
  /** Opaque: never a number, and not a sort key. */
  id: string;
  time: number;
  /** Absent in channel posts. */
  senderId?: string;
  text: string;
  markup?: Markup[];
  attachments: Attachment[];
}

/** The message that another one answers or forwards, whole. */
export interface LinkedMessage extends MessageContent {
  chatId?: string;
  chatTitle?: string;
}

export interface MessageRecord extends MessageContent {
  chatId: string;
  editedAt?: number;
  deleted?: boolean;
  replyTo?: LinkedMessage;
  forwarded?: LinkedMessage;
  /** When a message in the scheduled queue will leave. */
  scheduledAt?: number;
  /** The text of its voice message, made on this machine. */
  transcript?: string;
}

export function isServiceMessage({ attachments }: MessageRecord): boolean {
  return attachments.some(({ kind }) => kind === "event");
}

export interface Reactions {
  counts: { emoji: string; count: number }[];
  own?: string;
}

export interface FolderRecord {
  id: string;
  title: string;
  chatIds?: string[];
  favorites?: string[];
  /** Opaque, and sent back unchanged when the folder is replaced. */
  filters: number[];
  options: number[];
}
