/** What callers get, in `--json`, on the socket and from the library. Ids are strings; times are ISO 8601. */
import type { Attachment, ChatKind, Markup } from "../model.ts";

export interface Chat {
  id: string;
  kind: ChatKind;
  title: string;
  unread: number;
  muted?: true;
  left?: true;
  lastActivity?: string;
}

export interface ChatDetails extends Chat {
  description?: string;
  /** The other person of a dialog. */
  partnerId?: string;
  memberCount?: number;
  ownerId?: string;
  adminIds?: string[];
  link?: string;
  isPublic?: boolean;
  options?: Record<string, boolean>;
  pinnedMessageId?: string;
  joinPending?: boolean;
}

export interface Person {
  id: string;
  name: string;
  username?: string;
  /** Always masked. */
  phone?: string;
  description?: string;
  isBot?: boolean;
  status?: "contact" | "removed" | "blocked";
}

/** A service event also names the people it concerns. */
export type ShownAttachment = Attachment & { people?: string[] };

interface Content {
  id: string;
  senderId: string | null;
  /** The sender's name, or the channel's. */
  sender: string;
  time: string;
  text: string;
  markup?: Markup[];
  attachments: ShownAttachment[];
}

/** The message that another one answers or forwards. */
export interface Quote extends Content {
  chatId?: string;
  chat?: string;
}

export interface Message extends Content {
  chatId: string;
  /** The chat's title, in lists that span chats. */
  chat?: string;
  /** Sent by this account. */
  outgoing?: true;
  editedAt?: string;
  deleted?: boolean;
  replyTo?: Quote;
  forwarded?: Quote;
  scheduledAt?: string;
  transcript?: string;
}
