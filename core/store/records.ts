import { foldName } from "../text/names.ts";
import { type Database, readStored, type SqlValue } from "./sqlite.ts";

export type Keep<Item> = (item: Item) => boolean;

interface Row {
  record: string | null;
}

/** Chats or people by id. A field that a write leaves out stays as it was. */
export abstract class Records<Item extends { id: string }> {
  protected readonly database: Database;
  readonly #table: string;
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
    return stored === undefined ? undefined : readStored(stored);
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
    this.database.each<Row>(`SELECT record FROM ${this.#table} WHERE ${where}`, values, ({ record }) => {
      const item = readStored<Item>(record!);
      return !keep(item) || found.push(item) < most;
    });
    return found;
  }

  #stored(id: string): string | undefined {
    return this.database.get<Row>(`SELECT record FROM ${this.#table} WHERE id = ?`, id)?.record ?? undefined;
  }

  #merge(id: string, stored: string | undefined, change: Partial<Item>): void {
    const merged: Record<string, unknown> = readStored(stored ?? "{}");
    for (const [field, value] of Object.entries(change)) if (value !== undefined) merged[field] = value;
    const record = JSON.stringify(merged);
    if (record !== stored) this.#write(id, record, foldName(this.#wordsOf(merged as Item)));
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
