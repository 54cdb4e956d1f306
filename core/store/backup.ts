/** A backup is an archive of its own: one SQLite file, with a label that says whose it is. */
import { closeSync, createReadStream, createWriteStream, openSync, readSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { setImmediate } from "node:timers/promises";
import { badInput, MaxError, systemCode } from "../errors.ts";
import { makePrivateFolder, PRIVATE_FILE } from "../profile/private-files.ts";
import { Archive } from "./archive.ts";
import { findDamage } from "./check.ts";
import { MESSAGE_COLUMNS, type MessageRow, toRecord, VANISHED } from "./message-row.ts";
import { closedFilesReleased } from "./driver.ts";
import { DatabaseError } from "./sqlite.ts";

const LABEL = "backup";
const BATCH = 5000;
/** Where SQLite's header keeps `user_version`. */
const VERSION_AT = 60;

/** Lends a private file beside the archive, which `store clear` would also remove. */
async function withDraft<Result>(archivePath: string, use: (draft: string) => Promise<Result>): Promise<Result> {
  const draft = `${archivePath}.draft-${process.pid}`;
  makePrivateFolder(dirname(draft));
  await writeFile(draft, "", { mode: PRIVATE_FILE });
  try {
    return await use(draft);
  } finally {
    await closedFilesReleased();
    for (const suffix of ["", "-wal", "-shm", "-journal"]) rmSync(draft + suffix, { force: true });
  }
}

/** Hands `save` a snapshot. Others may write meanwhile. Approvals stay behind, so that no yes can be used twice. */
export function withBackup<Result>(archive: Archive, owner: string, save: (path: string) => Promise<Result>) {
  return withDraft(archive.database.path, (draft) => {
    archive.database.run("VACUUM INTO ?", draft);
    const copy = new Archive(draft);
    copy.database.exec("DELETE FROM meta");
    copy.meta.set(LABEL, { owner });
    copy.close();
    return save(draft);
  });
}

function notABackup(path: string, why: string): MaxError {
  return badInput(`${path} ${why}.`, "Give a file that `store backup` wrote for this account. Nothing was changed.");
}

function looksLikeArchive(path: string): boolean {
  const header = Buffer.alloc(VERSION_AT + 4);
  try {
    const descriptor = openSync(path, "r");
    readSync(descriptor, header);
    closeSync(descriptor);
  } catch (error) {
    throw notABackup(path, `cannot be read (${systemCode(error)})`);
  }
  return header.toString("latin1").startsWith("SQLite format 3") && header.readUInt32BE(VERSION_AT) > 0;
}

/** Hands `use` a checked copy of a backup in today's format. The file itself is only read. */
export function withOpenedBackup<Result>(
  path: string,
  { owner, archivePath }: { owner: string; archivePath: string },
  use: (backup: Archive) => Promise<Result>,
): Promise<Result> {
  if (!looksLikeArchive(path)) throw notABackup(path, "is not a backup of an archive");
  return withDraft(archivePath, async (draft) => {
    await pipeline(createReadStream(path), createWriteStream(draft));
    let backup: Archive | undefined;
    try {
      const label = unlessDamaged(path, draft, () => {
        backup = new Archive(draft);
        if (!backup.database.get("SELECT 1 FROM sqlite_schema WHERE name = 'coverage'")) return undefined;
        if (findDamage(backup).length > 0) throw notABackup(path, "is damaged");
        return backup.meta.get<{ owner: string }>(LABEL);
      });
      if (!label) throw notABackup(path, "is not a backup of an archive");
      if (label.owner !== owner) throw notABackup(path, "is a backup of another account");
      return await use(backup!);
    } finally {
      backup?.close();
    }
  });
}

/** Errors name the user's file rather than our copy of it. */
function unlessDamaged<Result>(path: string, draft: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof DatabaseError && error.fault === "damaged") throw notABackup(path, "is damaged");
    if (!(error instanceof MaxError)) throw error;
    throw new MaxError(error.code, error.message.replace(draft, path), error.details);
  }
}

/** Adds what `source` holds to `target`, where newer edits and deletions stay. Gives the number of messages added. */
export async function merge(source: Archive, target: Archive, onProgress: (done: number, total: number) => void) {
  target.chats.put(source.chats.all().filter(({ id }) => !target.chats.get(id)));
  target.people.put(source.people.find().filter(({ id }) => !target.people.get(id)));
  const total = source.messages.mark();
  let added = 0;
  for (let done = 0; done < total; done += BATCH) {
    onProgress(done, total);
    // A message that only went missing is not known to be deleted for good.
    const rows = source.database.all<MessageRow & { chatId: string }>(
      `SELECT chats.id AS chatId, ${MESSAGE_COLUMNS} FROM messages m JOIN chats ON key = chat
       WHERE seq > ? AND seq <= ? AND (deleted != ${VANISHED} OR text IS NOT NULL) ORDER BY seq`,
      done,
      done + BATCH,
    );
    added += target.messages.put(rows.map((row) => toRecord(row.chatId, row))).added.length;
    await setImmediate();
  }
  // Last, so that a restore cut short claims nothing that it did not bring.
  target.transaction(() => {
    for (const [chatId, stretches = []] of Object.entries(source.coverage.all())) {
      for (const stretch of stretches) target.coverage.add(chatId, stretch);
    }
  });
  return added;
}
