import { foldName } from "../text/names.ts";
import type { Listing } from "./listings.ts";
import { type Database, readStored } from "./sqlite.ts";

interface Row {
  id: string;
  record: string | null;
  revision: number;
}

/** Chats or people by id. A field that a write leaves out stays as it was. */
export class Records<Item extends { id: string }> {
  readonly #database: Database;
  readonly #table: string;
  readonly #listing: Listing<Item>;
  #seen = { revision: 0, items: [] as readonly Item[] };

  constructor(database: Database, listing: Listing<Item>) {
    this.#database = database;
    this.#table = listing.table;
    this.#listing = listing;
  }

  put(items: readonly Item[]): void {
    if (items.length === 0) return;
    this.#database.transaction(() => {
      for (const item of items) this.#merge(item.id, this.#stored(item.id), item);
    });
  }

  /** Does nothing for an unknown id. */
  update(id: string, change: Partial<Item>): void {
    this.#database.transaction(() => {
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

  /** Reads only what any process changed since the last call, and gives the same array while nothing did. */
  all(): readonly Item[] {
    const rows = this.#database.all<Row>(
      `SELECT id, record, revision FROM ${this.#table} WHERE revision > ? ORDER BY revision`,
      this.#seen.revision,
    );
    if (rows.length === 0) return this.#seen.items;
    const changed = new Set(rows.map((row) => row.id));
    const items = this.#seen.items.filter((item) => !changed.has(item.id));
    for (const { record } of rows) if (record !== null) items.push(readStored(record));
    if (this.#listing.order) items.sort(this.#listing.order);
    // What a transaction sees may yet be rolled back.
    if (!this.#database.inTransaction) this.#seen = { revision: rows.at(-1)!.revision, items };
    return items;
  }

  /** The first of `all()` that pass `keep`. It is asked only about those that may have `part` in their name or id. */
  find(part: string, keep: (item: Item) => boolean, most = Infinity): Item[] {
    const found: Item[] = [];
    const visit = (item: Item) => !keep(item) || found.push(item) < most;
    if (part === "" && this.#seen.revision > 0) this.all().every(visit);
    else this.#database.each<Row>(this.#listing.finding, [foldName(part)], ({ record }) => visit(readStored(record!)));
    return found;
  }

  missing(ids: Iterable<string>): string[] {
    return [...new Set(ids)].filter((id) => this.#stored(id) === undefined);
  }

  /** The short number by which other tables refer to an id. */
  keyOf(id: string): number | undefined {
    return this.#database.get<{ key: number }>(`SELECT key FROM ${this.#table} WHERE id = ?`, id)?.key;
  }

  /** The same, made if there is none yet. For use inside a transaction. */
  ensureKey(id: string): number {
    return this.keyOf(id) ?? this.#database.run(`INSERT INTO ${this.#table} (id, revision) VALUES (?, 0)`, id).rowId;
  }

  #stored(id: string): string | undefined {
    return this.#database.get<Row>(`SELECT record FROM ${this.#table} WHERE id = ?`, id)?.record ?? undefined;
  }

  #merge(id: string, stored: string | undefined, change: Partial<Item>): void {
    const merged: Record<string, unknown> = readStored(stored ?? "{}");
    for (const [field, value] of Object.entries(change)) if (value !== undefined) merged[field] = value;
    const record = JSON.stringify(merged);
    if (record !== stored) this.#write(id, record, foldName(this.#listing.wordsOf(merged as Item)));
  }

  #write(id: string, record: string | null, words: string | null): void {
    this.#database.run(
      `INSERT INTO ${this.#table} (id, record, words, revision)
       VALUES (?, ?, ?, (SELECT coalesce(max(revision), 0) + 1 FROM ${this.#table}))
       ON CONFLICT (id) DO UPDATE SET record = excluded.record, words = excluded.words, revision = excluded.revision`,
      id,
      record,
      words,
    );
  }
}
