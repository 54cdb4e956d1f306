import type { MessageRecord } from "../model.ts";
import type { Chats } from "./chats.ts";
import type { Coverage } from "./coverage.ts";
import {
  contentOf,
  DELETED,
  extraOf,
  MESSAGE_COLUMNS,
  type MessageRow,
  type Position,
  PRESENT,
  toRecord,
  VANISHED,
} from "./message-row.ts";
import type { Database } from "./sqlite.ts";
import type { Stretch } from "./stretches.ts";

export interface PageRequest {
  /** Both bounds are exclusive. */
  before?: Position;
  after?: Position;
  limit: number;
  /** Which end of the range to take when it holds more than `limit`. */
  from: "newest" | "oldest";
}

/** What a write found to be different from what was held. */
export interface Changes {
  added: MessageRecord[];
  edited: MessageRecord[];
  deletedIds: string[];
}

export class Messages {
  readonly #database: Database;
  readonly #chats: Chats;
  readonly #coverage: Coverage;
  readonly #keepDeleted: () => boolean;

  constructor(database: Database, chats: Chats, coverage: Coverage, keepDeleted: () => boolean) {
    this.#database = database;
    this.#chats = chats;
    this.#coverage = coverage;
    this.#keepDeleted = keepDeleted;
  }

  /** The SQL condition for the rows of `messages m` that readers get. */
  get readable(): string {
    return this.#keepDeleted() ? "m.text IS NOT NULL" : `m.deleted = ${PRESENT}`;
  }

  /** In any order and any number of times: the newer edit wins, and a deletion is final. */
  put(records: readonly MessageRecord[]): Changes {
    return this.#putAll(records, false);
  }

  /** A mark of what is stored by now, to take before asking for a page. */
  mark(): number {
    return this.#database.get<{ seq: number | null }>("SELECT max(seq) AS seq FROM messages")!.seq ?? 0;
  }

  /**
   * Stores a page of history that holds all there is in `stretch`, ends included. What is held there and missing from
   * the page has been deleted, unless it was stored after `mark`, while the page was on its way.
   */
  putStretch(chatId: string, stretch: Stretch, records: readonly MessageRecord[], mark = Infinity): Changes {
    return this.#database.transaction(() => {
      const chat = this.#chats.ensureKey(chatId);
      const held = this.#database.all<{ id: string }>(
        `SELECT id FROM messages INDEXED BY messages_by_time
         WHERE chat = ? AND time BETWEEN ? AND ? AND seq <= ? AND deleted = ${PRESENT}`,
        chat,
        stretch.from,
        stretch.to,
        mark,
      );
      // History is read backwards and the indexes run backwards, so in this order their pages fill up.
      const changes = this.#putAll(records.toReversed(), true);
      changes.added.reverse();
      const listed = new Set(held.length > 0 ? records.map((record) => record.id) : []);
      for (const { id } of held) {
        if (!listed.has(id) && this.#bury(chat, id, VANISHED, this.#keepDeleted())) changes.deletedIds.push(id);
      }
      this.#coverage.add(chatId, stretch);
      return changes;
    });
  }

  /** `erase` drops the text even under `keepDeleted`, as for what the owner deletes. */
  remove(chatId: string, ids: readonly string[], { erase = false } = {}): void {
    this.#database.transaction(() => {
      const chat = this.#chats.ensureKey(chatId);
      for (const id of ids) this.#bury(chat, id, DELETED, !erase && this.#keepDeleted());
    });
  }

  setTranscript(chatId: string, id: string, transcript: string): void {
    this.#database.transaction(() => {
      const row = this.#database.get<{ seq: number }>(
        "UPDATE messages SET transcript = ? WHERE chat = ? AND id = ? AND text IS NOT NULL RETURNING seq",
        transcript,
        this.#chats.keyOf(chatId) ?? null,
        id,
      );
      if (row) this.#markChanged(row.seq);
    });
  }

  get(chatId: string, id: string): MessageRecord | undefined {
    const row = this.#database.get<MessageRow>(
      `SELECT ${MESSAGE_COLUMNS} FROM messages m
       WHERE chat = (SELECT key FROM chats WHERE id = ?) AND id = ? AND ${this.readable}`,
      chatId,
      id,
    );
    return row && toRecord(chatId, row);
  }

  /** Oldest first, whichever end it is taken from. */
  page(chatId: string, { before, after, limit, from }: PageRequest): MessageRecord[] {
    const direction = from === "newest" ? "DESC" : "ASC";
    const rows = this.#database.all<MessageRow>(
      `SELECT ${MESSAGE_COLUMNS} FROM messages m INDEXED BY messages_by_time
       WHERE chat = (SELECT key FROM chats WHERE id = ?) AND time BETWEEN ? AND ?
         AND (time > ? OR id > ?) AND (time < ? OR id < ?) AND ${this.readable}
       ORDER BY time ${direction}, id ${direction} LIMIT ?`,
      chatId,
      after?.time ?? -Infinity,
      before?.time ?? Infinity,
      after?.time ?? -Infinity,
      after?.id ?? null,
      before?.time ?? Infinity,
      before?.id ?? null,
      Number.isFinite(limit) ? limit : -1,
    );
    if (from === "newest") rows.reverse();
    return rows.map((row) => toRecord(chatId, row));
  }

  /** Of one chat, or of all. It reads an index and the few tombstones, not the messages. */
  count(chatId?: string): number {
    const inChat = chatId === undefined ? "" : "WHERE chat = (SELECT key FROM chats WHERE id = ?1)";
    return this.#database.get<{ count: number }>(
      `SELECT (SELECT count(*) FROM messages ${inChat}) -
         (SELECT count(*) FROM (SELECT * FROM messages ${inChat}) m WHERE deleted > 0 AND NOT ${this.readable}) AS count`,
      ...chatId === undefined ? [] : [chatId],
    )!.count;
  }

  hasWrittenOutside(personId: string, chatIds: readonly string[]): boolean {
    return this.#database.get(
      "SELECT 1 FROM writers JOIN chats ON key = chat WHERE person = ? AND id NOT IN (SELECT value FROM json_each(?))",
      personId,
      JSON.stringify(chatIds),
    ) !== undefined;
  }

  #putAll(records: readonly MessageRecord[], fromHistory: boolean): Changes {
    const changes: Changes = { added: [], edited: [], deletedIds: [] };
    if (records.length === 0) return changes;
    this.#database.transaction(() => {
      let chat = 0;
      let chatId: string | undefined;
      const writers = new Set<string>();
      for (const record of records) {
        if (record.chatId !== chatId) {
          chat = this.#chats.ensureKey(chatId = record.chatId);
          writers.clear();
        }
        if (record.senderId !== undefined && !writers.has(record.senderId)) {
          writers.add(record.senderId);
          this.#database.run("INSERT OR IGNORE INTO writers VALUES (?, ?)", record.senderId, chat);
        }
        if (record.deleted) {
          const keep = this.#keepDeleted();
          if (keep && (record.text !== "" || record.attachments.length > 0)) this.#insert(chat, record);
          if (this.#bury(chat, record.id, DELETED, keep)) changes.deletedIds.push(record.id);
        } else if (this.#insert(chat, record)) changes.added.push(record);
        else this.#update(chat, record, fromHistory, changes);
      }
    });
    return changes;
  }

  #insert(chat: number, record: MessageRecord): boolean {
    return this.#database.run(
      "INSERT OR IGNORE INTO messages VALUES (NULL, ?, ?, ?, ?, ?, 0, ?, ?, ?)",
      chat,
      record.id,
      record.time,
      record.senderId ?? null,
      record.editedAt ?? null,
      record.text,
      extraOf(record),
      record.transcript ?? null,
    ).changes > 0;
  }

  #update(chat: number, record: MessageRecord, fromHistory: boolean, changes: Changes): void {
    const held = this.#database.get<MessageRow & { seq: number }>(
      `SELECT seq, ${MESSAGE_COLUMNS} FROM messages m WHERE chat = ? AND id = ?`,
      chat,
      record.id,
    )!;
    const returns = held.deleted === VANISHED && fromHistory;
    if (!returns && (held.deleted !== PRESENT || (record.editedAt ?? 0) < (held.edited ?? 0))) return;
    const edited = record.editedAt ?? null;
    const extra = extraOf(record);
    const transcript = record.transcript ?? held.transcript;
    const reworded = edited !== held.edited || record.text !== contentOf(held).text;
    // Votes and fresh links change a message without an edit.
    if (!returns && !reworded && extra === held.extra && transcript === held.transcript) return;
    this.#database.run(
      `UPDATE messages SET deleted = ${PRESENT}, edited = ?, text = ?, extra = ?, transcript = ? WHERE seq = ?`,
      edited,
      record.text,
      extra,
      transcript,
      held.seq,
    );
    this.#markChanged(held.seq);
    if (returns) changes.added.push(record);
    else if (reworded) changes.edited.push(record);
  }

  /** Leaves a tombstone, also for a message that has not arrived yet. Says whether a held message went. */
  #bury(chat: number, id: string, how: number, keepText: boolean): boolean {
    const held = this.#database.get<MessageRow>("SELECT deleted FROM messages WHERE chat = ? AND id = ?", chat, id);
    this.#database.run(
      `INSERT INTO messages (chat, id, time, deleted) VALUES (?, ?, 0, ?)
       ON CONFLICT (chat, id) DO UPDATE SET deleted = excluded.deleted
       ${keepText ? "" : ", text = NULL, extra = NULL, transcript = NULL"}`,
      chat,
      id,
      how,
    );
    return held?.deleted === PRESENT;
  }

  #markChanged(seq: number): void {
    this.#database.run("INSERT INTO changed (seq) VALUES (?)", seq);
  }
}
