import type { ErrorCode } from "../errors.ts";
import { type Database, readStored } from "../store/sqlite.ts";
import { HOUR, isoTime } from "../text/time.ts";
import type { Usage } from "./decide.ts";
import type { Step } from "./step.ts";

export type Outcome = "sent" | "refused" | "failed" | "unknown";

/** What is kept of an attempt: never a text, a name or a title. */
export interface JournalRow {
  time: string;
  action: string;
  kind: "chat" | "account";
  chatId: string | null;
  outcome: Outcome;
  length: number;
  reason?: ErrorCode;
  attachments?: { kind: string; size: number }[];
  sendId?: string;
  messageId?: string;
  scheduledAt?: string;
}

export type Attempt = Omit<Step, "summary"> & { action: string };

interface StoredRow {
  time: number;
  action: string;
  kind: JournalRow["kind"];
  chat: string | null;
  outcome: Outcome;
  reason: ErrorCode | null;
  length: number;
  attachments: string | null;
  send_id: string | null;
  message_id: string | null;
  counts_at: number;
  scheduled: number;
}

function readRow(row: StoredRow): JournalRow {
  return {
    time: isoTime(row.time),
    action: row.action,
    kind: row.kind,
    chatId: row.chat,
    outcome: row.outcome,
    length: row.length,
    reason: row.reason ?? undefined,
    attachments: row.attachments === null ? undefined : readStored(row.attachments),
    sendId: row.send_id ?? undefined,
    messageId: row.message_id ?? undefined,
    scheduledAt: row.scheduled ? isoTime(row.counts_at) : undefined,
  };
}

const IN_BUDGET = "profile = ?1 AND budget = ?2 AND slots > 0";

/** One profile's attempts to write. The rows that hold slots are also the hourly limit's count. */
export class Journal {
  readonly #database: Database;
  readonly #profile: string;

  constructor(database: Database, profile: string) {
    this.#database = database;
    this.#profile = profile;
  }

  add(attempt: Attempt, outcome: Outcome, now: number, reason?: ErrorCode): number {
    const attachments = attempt.attachments?.map(({ kind, size }) => ({ kind, size }));
    const account = attempt.kind === "account";
    return this.#database.run(
      `INSERT INTO journal (profile, time, action, kind, chat, outcome, reason, length, attachments, send_id, budget,
         slots, counts_at, scheduled) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      this.#profile,
      now,
      attempt.action,
      attempt.kind ?? "chat",
      account ? null : attempt.chatId ?? null,
      outcome,
      reason ?? null,
      account ? 0 : attempt.text?.length ?? 0,
      attachments?.length ? JSON.stringify(attachments) : null,
      attempt.sendId ?? null,
      attempt.budget ?? "send",
      outcome === "refused" ? 0 : attempt.slots,
      attempt.leavesAt ?? now,
      Number(attempt.leavesAt !== undefined),
    ).rowId;
  }

  /** A failure frees the slots. Anything else holds them for an hour from now, however long an upload took. */
  settle(
    id: number,
    outcome: Outcome,
    now: number,
    { reason, messageId }: Pick<JournalRow, "reason" | "messageId">,
  ): void {
    this.#database.run(
      `UPDATE journal SET outcome = ?1, reason = ?2, message_id = ?3, slots = iif(?1 = 'failed', 0, slots),
         counts_at = max(counts_at, ?4) WHERE id = ?5`,
      outcome,
      reason ?? null,
      messageId ?? null,
      now,
      id,
    );
  }

  /** The slots that bear on a write at `time`, sorted. A repeat is not held back by its own first try. */
  usage({ budget, sendId, chatId }: Attempt, time: number, now: number): Usage[] {
    const scope = [this.#profile, budget ?? "send"];
    // After the clock is set back, past sends would lie in the future and escape the count.
    this.#database.run(
      `UPDATE journal SET counts_at = ?3 WHERE ${IN_BUDGET} AND counts_at > ?3 AND NOT scheduled`,
      ...scope,
      now,
    );
    return this.#database.all<Usage>(
      `SELECT counts_at AS time, slots FROM journal WHERE ${IN_BUDGET} AND counts_at > ?3
       AND NOT (send_id IS ?4 AND chat IS ?5) ORDER BY counts_at`,
      ...scope,
      time - HOUR,
      sendId ?? "",
      chatId ?? null,
    );
  }

  /** Frees the slots of a send whose answer was lost: its repeat takes them over, and both make one message. */
  releaseSend({ sendId, chatId }: Attempt): void {
    const sql = "UPDATE journal SET slots = 0 WHERE send_id = ? AND chat = ? AND profile = ?";
    this.#database.run(sql, sendId ?? null, chatId ?? null, this.#profile);
  }

  /** The attempts that may have left under one send id, from any profile, oldest first. */
  attemptsOf(sendId: string): JournalRow[] {
    const sql = "SELECT * FROM journal WHERE send_id = ? AND outcome IN ('sent', 'unknown') ORDER BY id";
    return this.#database.all<StoredRow>(sql, sendId).map(readRow);
  }

  /** Newest first. */
  list(limit: number, hiddenChats: readonly string[]): JournalRow[] {
    return this.#database.all<StoredRow>(
      `SELECT * FROM journal WHERE profile = ? AND coalesce(chat, '') NOT IN (SELECT value FROM json_each(?))
       ORDER BY id DESC LIMIT ?`,
      this.#profile,
      JSON.stringify(hiddenChats),
      Number.isFinite(limit) ? limit : -1,
    ).map(readRow);
  }
}
