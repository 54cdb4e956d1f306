import type { Archive } from "./archive.ts";

/** Reads the whole file, and names what is wrong with it. SQLite's findings hold page and row numbers, never content. */
export function findDamage({ database }: Archive): string[] {
  const findings = database.all<{ integrity_check: string }>("PRAGMA integrity_check(10)").map((row) =>
    row.integrity_check
  );
  if (findings[0] !== "ok") return findings;
  const unreadable = (table: string, column: string, alsoWrong = "0") => {
    const { count } = database.get<{ count: number }>(
      `SELECT count(*) AS count FROM ${table} WHERE NOT json_valid(${column}) OR ${alsoWrong}`,
    )!;
    return count === 0 ? [] : [`${count} unreadable in ${table}`];
  };
  return [
    ...unreadable("messages", "extra", "chat NOT IN (SELECT key FROM chats)"),
    ...unreadable("chats", "record"),
    ...unreadable("people", "record"),
    ...unreadable("coverage", "stretches"),
  ];
}
