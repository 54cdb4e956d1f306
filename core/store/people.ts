import type { PersonRecord } from "../model.ts";
import { type Keep, Records } from "./records.ts";
import type { Database } from "./sqlite.ts";

/** Every list of people is in the order of their names. */
export class People extends Records<PersonRecord> {
  constructor(database: Database) {
    super(database, "people", ({ id, name = "", username }) => `${name}${username ? ` @${username}` : ""} ${id}`);
  }

  /** The first that pass `keep`, which is asked only about those that may have `part` in their name or id. */
  find(part = "", keep?: Keep<PersonRecord>, most?: number): PersonRecord[] {
    const [named, value] = this.naming(part);
    return this.select(`${named} ORDER BY words`, [value], keep, most);
  }

  /** The same among those with whom the account has a tie: a status, or a dialog. */
  acquaintances(keep?: Keep<PersonRecord>, most?: number): PersonRecord[] {
    const tied = "status IS NOT NULL OR EXISTS (SELECT 1 FROM chats WHERE partner = people.id)";
    return this.select(`(${tied}) ORDER BY words`, [], keep, most);
  }
}
