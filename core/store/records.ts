import { foldName } from "../text/names.ts";
import { indexName } from "./name-index.ts";
import { type Database, readStored, type SqlValue } from "./sqlite.ts";

export type Keep<Item> = (item: Item) => boolean;

interface Row {
  record: string;
  words: string;
}

/** Chats or people by id. A field that a write leaves out stays as it was. */
export abstract class Records<Item extends { id: string }> {
  protected readonly database: Database;
  readonly #table: "chats" | "people";
  readonly #wordsOf: (item: Item) => string;

  /** `wordsOf` gives every word by which an item may be asked for. */
  constructor(database: Database, table: "chats" | "people", wordsOf: (item: Item) => string) {
    this.database = database;
    this.#table = table;
    this.#wordsOf = wordsOf;
  }

  put(items: readonly Item[]): void {
    if (items.length === 0) return;
    this.database.transaction(() => {
      for (const item of items) this.#merge(item.id, this.#stored(item.id), item);
    });
  }

  /** Does nothing for an unknown id. */
  update(id: string, change: Partial<Item>): void {
    this.database.transaction(() => {
      const stored = this.#stored(id);
      if (stored !== undefined) this.#merge(id, stored, change);
    });
  }

  forget(id: string): void {
    this.#write(id, null, null);
  }

  get(id: string): Item | undefined {
    const stored = this.#stored(id);
    return stored && readStored(stored.record);
  }

  missing(ids: Iterable<string>): string[] {
    return [...new Set(ids)].filter((id) => this.#stored(id) === undefined);
  }

  /** The short number by which other tables refer to an id. */
  keyOf(id: string): number | undefined {
    return this.database.get<{ key: number }>(`SELECT key FROM ${this.#table} WHERE id = ?`, id)?.key;
  }

  /** The same, made if there is none yet. For use inside a transaction. */
  ensureKey(id: string): number {
    return this.keyOf(id) ?? this.database.run(`INSERT INTO ${this.#table} (id, revision) VALUES (?, 0)`, id).rowId;
  }

  /** Reads the rows that `where` selects and orders, only until `most` of them have passed `keep`. */
  protected select(where: string, values: SqlValue[], keep: Keep<Item> = () => true, most = Infinity): Item[] {
    const found: Item[] = [];
    this.database.each<Row>(
      `SELECT record FROM ${this.#table} WHERE words IS NOT NULL AND ${where}`,
      values,
      ({ record }) => {
        const item = readStored<Item>(record);
        return !keep(item) || found.push(item) < most;
      },
    );
    return found;
  }

  #stored(id: string): Row | undefined {
    return this.database.get(`SELECT record, words FROM ${this.#table} WHERE id = ? AND record IS NOT NULL`, id);
  }

  #merge(id: string, held: Row | undefined, change: Partial<Item>): void {
    const merged: Record<string, unknown> = readStored(held?.record ?? "{}");
    for (const [field, value] of Object.entries(change)) if (value !== undefined) merged[field] = value;
    const record = JSON.stringify(merged);
    if (record === held?.record) return;
    const words = foldName(this.#wordsOf(merged as Item));
    this.#write(id, record, words);
    if (words !== held?.words) indexName(this.database, this.#table, this.keyOf(id)!, words);
  }

  #write(id: string, record: string | null, words: string | null): void {
    this.database.run(
      `INSERT INTO ${this.#table} (id, record, words, revision)
       VALUES (?, ?, ?, (SELECT coalesce(max(revision), 0) + 1 FROM ${this.#table}))
       ON CONFLICT (id) DO UPDATE SET record = excluded.record, words = excluded.words, revision = excluded.revision`,
      id,
      record,
      words,
    );
  }
}
