import { type ChatRecord, SAVED_CHAT_ID } from "../model.ts";
import { foldName } from "../text/names.ts";
import { bearersOf } from "./name-index.ts";
import { type Keep, Records } from "./records.ts";
import { type Database, readStored, type SqlValue } from "./sqlite.ts";
import { chatTitle, namelessPerson } from "./titles.ts";

/** Every list of chats has the latest activity first. */
export class Chats extends Records<ChatRecord> {
  #seen = { revision: 0, chats: [] as readonly ChatRecord[] };

  constructor(database: Database) {
    super(database, "chats", (chat) => `${chatTitle(chat, namelessPerson)} ${chat.id}`);
  }

  /** Reads only what any process changed since the last call, and gives the same array while nothing did. */
  all(): readonly ChatRecord[] {
    const rows = this.database.all<{ id: string; record: string | null; revision: number }>(
      "SELECT id, record, revision FROM chats WHERE revision > ? ORDER BY revision",
      this.#seen.revision,
    );
    if (rows.length === 0) return this.#seen.chats;
    const changed = new Set(rows.map((row) => row.id));
    const chats = this.#seen.chats.filter((chat) => !changed.has(chat.id));
    for (const { record } of rows) if (record !== null) chats.push(readStored(record));
    chats.sort((a, b) => (b.lastEventTime ?? 0) - (a.lastEventTime ?? 0));
    // What a transaction sees may yet be rolled back.
    if (!this.database.inTransaction) this.#seen = { revision: rows.at(-1)!.revision, chats };
    return chats;
  }

  /** The first that pass `keep`, which is asked only about those that may have `part` in their title or id. */
  find(part: string, keep: Keep<ChatRecord>, most?: number): ChatRecord[] {
    if (part === "") return this.#some("TRUE", [], keep, most);
    const folded = foldName(part);
    const bearers = bearersOf(this.database, folded);
    const named = bearers
      ? `key IN (SELECT value FROM json_each(?1))
         OR partner IN (SELECT id FROM people WHERE key IN (SELECT -value FROM json_each(?1)))`
      : "instr(words, ?1) OR EXISTS (SELECT 1 FROM people WHERE id = partner AND instr(words, ?1))";
    return this.#select(`(id = '${SAVED_CHAT_ID}' OR ${named})`, [bearers ?? folded], keep, most);
  }

  unread(): ChatRecord[] {
    return this.#some("present AND record ->> 'unread' > 0", [], ({ left, unread = 0 }) => !left && unread > 0);
  }

  /** With those whose last activity is not known. */
  activeSince(time: number): ChatRecord[] {
    const isActive = ({ left, lastEventTime = Infinity }: ChatRecord) => !left && lastEventTime >= time;
    return this.#some("(active < ?) IS NOT 1 AND present", [time], isActive);
  }

  /** Those that the account has left, and then those of which the archive has only messages. */
  absent(): ChatRecord[] {
    return this.database.all<{ id: string; record: string | null }>(
      `SELECT id, record FROM chats INDEXED BY absent_chats WHERE NOT present
       AND (record IS NOT NULL OR EXISTS (SELECT 1 FROM messages WHERE chat = key AND text IS NOT NULL))
       ORDER BY active DESC, revision`,
    ).map(({ id, record }) => record === null ? { id, kind: "group" } : readStored(record));
  }

  hasMoreThan(count: number): boolean {
    return this.database.get("SELECT 1 FROM chats WHERE record IS NOT NULL LIMIT 1 OFFSET ?", count) !== undefined;
  }

  /** `keep` decides. The condition only spares a process that holds no list yet from reading it whole. */
  #some(condition: string, values: SqlValue[], keep: Keep<ChatRecord>, most = Infinity): ChatRecord[] {
    if (this.#seen.revision === 0) return this.#select(condition, values, keep, most);
    const found: ChatRecord[] = [];
    this.all().every((chat) => !keep(chat) || found.push(chat) < most);
    return found;
  }

  #select(condition: string, values: SqlValue[], keep: Keep<ChatRecord>, most?: number): ChatRecord[] {
    return this.select(`${condition} ORDER BY active DESC, revision`, values, keep, most);
  }
}
