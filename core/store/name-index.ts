/**
 * Every three letters of every name that a chat or a person has had, so that a rare name needs no pass over all the
 * others. A chat's row id is its key, and a person's is their key negated.
 */
import type { Database } from "./sqlite.ts";

/** A part of a name that has this many bearers soon fills a list that is read in order. */
const COMMON = 200;

export const INDEX_ALL_NAMES = `INSERT INTO names (rowid, words)
  SELECT * FROM (SELECT -key, words FROM people UNION ALL SELECT key, words FROM chats) WHERE words IS NOT NULL ORDER BY 1`;

export function indexName(database: Database, table: "chats" | "people", key: number, words: string): void {
  database.run("INSERT INTO names (rowid, words) VALUES (?, ?)", table === "chats" ? key : -key, words);
}

/** The row ids that may have this folded part, as a JSON list. Undefined when it is too short or too common. */
export function bearersOf(database: Database, part: string): string | undefined {
  if ([...part].length < 3) return undefined;
  return database.get<{ ids: string }>(
    `SELECT json_group_array(rowid) AS ids FROM (SELECT rowid FROM names (?) LIMIT ${COMMON}) HAVING count(*) < ${COMMON}`,
    `"${part.replaceAll('"', '""')}"`,
  )?.ids;
}
