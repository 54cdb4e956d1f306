import type { PersonRecord } from "../model.ts";
import { foldName } from "../text/names.ts";
import { bearersOf } from "./name-index.ts";
import { type Keep, Records } from "./records.ts";
import type { Database } from "./sqlite.ts";

/** Every list of people is in the order of their names. */
export class People extends Records<PersonRecord> {
  constructor(database: Database) {
    super(database, "people", ({ id, name = "", username }) => `${name}${username ? ` @${username}` : ""} ${id}`);
  }

  /** The first that pass `keep`, which is asked only about those that may have `part` in their name or id. */
  find(part = "", keep?: Keep<PersonRecord>, most?: number): PersonRecord[] {
    const folded = foldName(part);
    const bearers = bearersOf(this.database, folded);
    const named = bearers ? "key IN (SELECT -value FROM json_each(?))" : "instr(words, ?)";
    return this.select(`${named} ORDER BY words`, [bearers ?? folded], keep, most);
  }

  /** The same among those with whom the account has a tie: a status, or a dialog. */
  acquaintances(keep?: Keep<PersonRecord>, most?: number): PersonRecord[] {
    const tied = "status IS NOT NULL OR EXISTS (SELECT 1 FROM chats WHERE partner = people.id)";
    return this.select(`(${tied}) ORDER BY words`, [], keep, most);
  }
}
