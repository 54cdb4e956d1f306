import type { ChatRecord, MessageRecord } from "../../model.ts";
import type { Permit } from "../../policy/permit.ts";
import type { Position } from "../../store/message-row.ts";

export interface Arrival {
  messageId: string;
  edited: boolean;
}

/** How a moderation run reaches a group. This is all that differs between an account and a bot. */
export interface ModeratedGroup {
  chat: ChatRecord;
  /** Oldest first, with their senders stored in the archive. */
  messagesAfter(after: Position): Promise<MessageRecord[]>;
  /** The owner and the admins, as they are now. */
  adminIds(): Promise<string[]>;
  /** For everyone. */
  deleteMessage(permit: Permit, messageId: string): Promise<unknown>;
  removePerson(permit: Permit, personId: string): Promise<unknown>;
  /** The group's messages from this call until `signal` aborts, each once it is in the archive. */
  arrivals(signal: AbortSignal): AsyncIterable<Arrival>;
}
