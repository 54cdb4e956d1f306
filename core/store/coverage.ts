import type { Database } from "./sqlite.ts";
import { addStretch, type Stretch } from "./stretches.ts";

/** Which stretches of each chat the archive holds whole. */
export class Coverage {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Separate stretches, oldest first. */
  of(chatId: string): Stretch[] {
    const row = this.#database.get<{ stretches: string }>("SELECT stretches FROM coverage WHERE chat = ?", chatId);
    return row ? JSON.parse(row.stretches) : [];
  }

  add(chatId: string, stretch: Stretch): void {
    this.#database.transaction(() => {
      const stretches = JSON.stringify(addStretch(this.of(chatId), stretch));
      this.#database.run("INSERT OR REPLACE INTO coverage VALUES (?, ?)", chatId, stretches);
    });
  }

  forget(chatId: string): void {
    this.#database.run("DELETE FROM coverage WHERE chat = ?", chatId);
  }
}
