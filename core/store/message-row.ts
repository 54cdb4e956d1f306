import type { MessageRecord } from "../model.ts";
import { readStored } from "./sqlite.ts";

/** The `deleted` column. */
export const PRESENT = 0;
/** MAX said so, and that is final. */
export const DELETED = 1;
/** It was missing from a page that should have held it. A later page can show otherwise. */
export const VANISHED = 2;

export interface ContentRow {
  text: string | null;
  extra: string | null;
  transcript: string | null;
}

export type Content = Pick<MessageRecord, "text" | "markup" | "attachments" | "replyTo" | "forwarded" | "transcript">;

export interface MessageRow extends ContentRow {
  id: string;
  time: number;
  sender: string | null;
  edited: number | null;
  deleted: number;
}

export const MESSAGE_COLUMNS = "m.id, m.time, m.sender, m.edited, m.deleted, m.text, m.extra, m.transcript";

/** What most messages lack, as JSON, or null when there is none of it. */
export function extraOf({ text, attachments, markup, replyTo, forwarded }: MessageRecord): string | null {
  // SQLite's text would not give back a NUL, or half of a surrogate pair.
  const unsafe = text.includes("\0") || !text.isWellFormed();
  if (attachments.length === 0 && !markup?.length && !replyTo && !forwarded && !unsafe) return null;
  return JSON.stringify({
    text: unsafe ? text : undefined,
    attachments: attachments.length > 0 ? attachments : undefined,
    markup: markup?.length ? markup : undefined,
    replyTo,
    forwarded,
  });
}

export function contentOf({ text, extra, transcript }: ContentRow): Content {
  const content: Content = { text: text ?? "", attachments: [] };
  if (transcript !== null) content.transcript = transcript;
  return extra === null ? content : Object.assign(content, readStored(extra));
}

export function toRecord(chatId: string, row: MessageRow): MessageRecord {
  const record: MessageRecord = { id: row.id, chatId, time: row.time, ...contentOf(row) };
  if (row.sender !== null) record.senderId = row.sender;
  if (row.edited !== null) record.editedAt = row.edited;
  if (row.deleted !== PRESENT) record.deleted = true;
  return record;
}

/** A place in a chat's order, which is by time and then by id. Without an id it stands for its whole millisecond. */
export interface Position {
  time: number;
  id?: string;
}

export function oldestFirst(a: Required<Position>, b: Required<Position>): number {
  return a.time - b.time || (a.id < b.id ? -1 : Number(a.id > b.id));
}
