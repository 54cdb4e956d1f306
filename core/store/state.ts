import { Database, readStored } from "./sqlite.ts";

const MIGRATIONS = [
  `CREATE TABLE facts (scope TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (scope, key)) WITHOUT ROWID;
   CREATE TABLE journal (
     id INTEGER PRIMARY KEY,
     profile TEXT NOT NULL,
     time INTEGER NOT NULL,
     action TEXT NOT NULL,
     kind TEXT NOT NULL,
     chat TEXT,
     outcome TEXT NOT NULL,
     reason TEXT,
     length INTEGER NOT NULL,
     attachments TEXT,
     send_id TEXT,
     message_id TEXT,
     budget TEXT NOT NULL,
     slots INTEGER NOT NULL,
     counts_at INTEGER NOT NULL,
     scheduled INTEGER NOT NULL
   );
   CREATE INDEX journal_by_profile ON journal (profile);
   CREATE INDEX journal_by_send_id ON journal (send_id) WHERE send_id IS NOT NULL;
   CREATE INDEX journal_slots ON journal (profile, budget, counts_at) WHERE slots > 0;`,
];

/** Small JSON values that belong to one profile or one account. Never message content, names or titles. */
export class Facts {
  readonly #database: Database;
  readonly #scope: string;

  constructor(database: Database, scope: string) {
    this.#database = database;
    this.#scope = scope;
  }

  get<Value>(key: string): Value | undefined {
    const row = this.#database.get<{ value: string }>(
      "SELECT value FROM facts WHERE scope = ? AND key = ?",
      this.#scope,
      key,
    );
    return row && readStored(row.value);
  }

  /** Undefined removes the fact. */
  set(key: string, value: unknown): void {
    if (value === undefined) this.#database.run("DELETE FROM facts WHERE scope = ? AND key = ?", this.#scope, key);
    else this.#database.run("INSERT OR REPLACE INTO facts VALUES (?, ?, ?)", this.#scope, key, JSON.stringify(value));
  }

  /** Reads and writes as one step across processes. */
  update<Value>(key: string, change: (held: Value | undefined) => Value): Value {
    return this.#database.transaction(() => {
      const value = change(this.get<Value>(key));
      this.set(key, value);
      return value;
    });
  }
}

/** Opens the state database: the journal, lists, cursors and markers. Every commit reaches the disk. */
export function openState(path: string): Database {
  const database = new Database(path);
  database.migrate(MIGRATIONS);
  database.exec("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
  return database;
}
