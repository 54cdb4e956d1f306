import { type Database, readStored } from "./sqlite.ts";

/** Small JSON values by name. */
export class Meta {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  get<Value>(key: string): Value | undefined {
    const row = this.#database.get<{ value: string }>("SELECT value FROM meta WHERE key = ?", key);
    return row && readStored(row.value);
  }

  /** Setting `undefined` removes the value. */
  set(key: string, value: unknown): void {
    if (value === undefined) this.#database.run("DELETE FROM meta WHERE key = ?", key);
    else this.#database.run("INSERT OR REPLACE INTO meta VALUES (?, ?)", key, JSON.stringify(value));
  }
}
