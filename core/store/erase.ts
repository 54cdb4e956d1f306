import { readdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { MaxError } from "../errors.ts";
import type { Archive } from "./archive.ts";
import { INDEX_ALL_NAMES } from "./name-index.ts";
import { resetIndex } from "./search/indexer.ts";

/**
 * Removes the messages of these chats, or everything, so that no byte of them stays in the file, its index or its log.
 * A chat that the account has left loses its record too. Says how many messages went.
 */
export function erase(archive: Archive, chatIds: readonly string[] | "everything"): number {
  const { database, chats, people, messages } = archive;
  const removed = database.transaction(() => {
    const before = messages.count();
    const ids = chatIds === "everything"
      ? database.all<{ id: string }>("SELECT id FROM chats").map(({ id }) => id)
      : chatIds;
    for (const id of ids) {
      database.run("DELETE FROM messages WHERE chat = ?", chats.keyOf(id) ?? null);
      database.run("DELETE FROM coverage WHERE chat = ?", id);
      if (chatIds === "everything" || chats.get(id)?.left) chats.forget(id);
    }
    database.exec("DELETE FROM writers WHERE NOT EXISTS (SELECT 1 FROM messages WHERE chat = writers.chat)");
    for (const { id } of chatIds === "everything" ? people.find() : []) people.forget(id);
    const { erasures } = archive;
    // A waiting approval can quote any chat.
    database.run("DELETE FROM meta WHERE key LIKE ?", chatIds === "everything" ? "%" : "approvals %");
    // FTS5 cannot forget single words, so the indexes start afresh.
    resetIndex(archive);
    database.exec(`INSERT INTO names (names) VALUES ('delete-all'); ${INDEX_ALL_NAMES}`);
    archive.erasures = erasures + 1;
    return before - messages.count();
  });
  database.exec("VACUUM");
  if (database.get<{ busy: number }>("PRAGMA wal_checkpoint(TRUNCATE)")!.busy) {
    throw new MaxError(
      "configuration_error",
      "The messages are removed, but their text is still in the archive's log.",
      {
        hint: "Another program is reading the archive. Repeat this command when it has finished.",
      },
    );
  }
  return removed;
}

/** What a restore set aside or left behind, as `<archive>.<anything>`. */
export function removeLeftovers(path: string): void {
  const folder = dirname(path);
  for (const name of readdirSync(folder)) if (name.startsWith(`${basename(path)}.`)) rmSync(join(folder, name));
}
