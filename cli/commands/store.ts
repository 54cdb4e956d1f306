/** Upkeep of the archive's file. It runs in the owner's own process, so it never holds up the server. */
import { createReadStream, existsSync, renameSync, rmSync, statSync } from "node:fs";
import { getPriority, setPriority } from "node:os";
import { badInput, MaxError, notFound } from "../../core/errors.ts";
import type { InputOf } from "../../core/input/fields.ts";
import { fileSink } from "../../core/media/save.ts";
import { isChatId } from "../../core/model.ts";
import type { ProfileData } from "../../core/profile/data.ts";
import { stopServer } from "../../core/serve/control.ts";
import { merge, withBackup, withOpenedBackup } from "../../core/store/backup.ts";
import { findDamage } from "../../core/store/check.ts";
import { erase, removeLeftovers } from "../../core/store/erase.ts";
import { updateIndex } from "../../core/store/search/indexer.ts";
import { closedFilesReleased } from "../../core/store/driver.ts";
import { DatabaseError } from "../../core/store/sqlite.ts";
import { isoTime } from "../../core/text/time.ts";
import { chatByTitle } from "../../core/view/match.ts";
import { View } from "../../core/view/view.ts";
import type { BACKUP_INPUT, CLEAR_INPUT, INDEX_INPUT, RESTORE_INPUT } from "../areas/store.ts";
import type { Invocation } from "../invocation.ts";
import { countText, sizeText } from "../terminal/format.ts";
import { line, prose } from "../terminal/line.ts";
import { withTilde, writtenPath } from "../terminal/paths.ts";
import { dataOf } from "./data.ts";

const BELOW_NORMAL_PRIORITY = 10;
const FILE_SUFFIXES = ["-wal", "-shm", ""];

const ownerOf = (data: ProfileData) => `${data.profile.kind} ${data.requireAccountId()}`;

function damageOf(data: ProfileData): string[] {
  try {
    return findDamage(data.archive());
  } catch (error) {
    if (error instanceof DatabaseError && error.fault === "damaged") return ["SQLite cannot read it"];
    throw error;
  }
}

function requireSound(data: ProfileData): void {
  const [finding] = damageOf(data);
  if (finding === undefined) return;
  const store = `${data.profile.command} store`;
  throw new MaxError("configuration_error", `The archive ${data.archivePath()} is damaged: ${finding}.`, {
    hint:
      `Run \`${store} restore <backup>\`, or start afresh: \`${store} clear --allow-dangerous\`, \`${store} fetch --all\`.`,
  });
}

function reindex({ out }: Invocation, data: ProfileData): void {
  updateIndex(data.archive(), (done, total) => out.progress({ label: "Indexing", done, total, unit: "messages" }));
}

export function check(cli: Invocation): void {
  const data = dataOf(cli);
  requireSound(data);
  const { path, size } = data.archive().database;
  cli.out.show(
    { ok: true, path, size },
    ({ size }, out) => out.print(prose(withTilde(`The archive is sound: ${path}, ${sizeText(size)}.`, out), out.width)),
  );
}

export async function backup(cli: Invocation, { file, output = file }: InputOf<typeof BACKUP_INPUT>): Promise<void> {
  const data = dataOf(cli);
  const name = `max-${data.profile.name}-${isoTime(Date.now()).slice(0, 10)}.db`;
  const saved = await withBackup(data.archive(), ownerOf(data), (path) => {
    const bytes = {
      [Symbol.asyncIterator]: () => createReadStream(path, { signal: cli.signal })[Symbol.asyncIterator](),
    };
    return fileSink(output)({ name, bytes });
  });
  cli.out.show(
    saved,
    ({ path, size }, out) => out.print(line`Backed up to ${writtenPath(path, out)}, ${sizeText(size)}.`),
  );
}

/** Takes a damaged file out of use: to `keepAs`, or for good. */
async function retire(data: ProfileData, keepAs?: string): Promise<void> {
  const path = data.archivePath();
  await stopServer(data.profile);
  data.close();
  await closedFilesReleased();
  for (const suffix of FILE_SUFFIXES.filter((one) => existsSync(path + one))) {
    if (keepAs) renameSync(path + suffix, keepAs + suffix);
    else rmSync(path + suffix);
  }
}

export async function restore(cli: Invocation, { file }: InputOf<typeof RESTORE_INPUT>): Promise<void> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw notFound(`There is no file ${file}.`, "Give the path of a file that `max store backup` wrote.");
  }
  const data = dataOf(cli);
  const archivePath = data.archivePath();
  const restored = await withOpenedBackup(file, { owner: ownerOf(data), archivePath }, async (source) => {
    const setAside = damageOf(data).length > 0 ? `${archivePath}.damaged-${Date.now()}` : undefined;
    if (setAside) await retire(data, setAside);
    const added = await merge(source, data.archive(), (done, total) => {
      cli.signal.throwIfAborted();
      cli.out.progress({ label: "Restoring", done, total, unit: "messages" });
    });
    return { added, setAside };
  });
  reindex(cli, data);
  cli.out.show(restored, ({ added, setAside }, out) => {
    out.print(line`Restored ${countText(added, "message")} that the archive lacked.`);
    if (setAside) out.note(`The damaged archive is kept as ${setAside}, until \`max store clear\`.`);
  });
}

function chatsToClear(cli: Invocation, data: ProfileData, { chat, left }: InputOf<typeof CLEAR_INPUT>) {
  if (chat !== undefined && left) throw badInput("Both --chat and --left are given.", "Give one of them.");
  if (chat === undefined && !left) return { ids: "everything", what: "the whole archive" } as const;
  const view = new View({ data, caller: cli.caller, settings: data.profile.settings() });
  if (chat === undefined) {
    const ids = view.chatRecords().filter((one) => one.left).map(({ id }) => id);
    return { ids, what: `${countText(ids.length, "chat")} that the account has left` };
  }
  const known = isChatId(chat) && data.archive().chats.keyOf(chat) !== undefined;
  const record = isChatId(chat) ? view.chatRecord(chat) : chatByTitle(view, chat);
  if (record || known) return { ids: [record?.id ?? chat], what: record ? `"${view.title(record)}"` : `chat ${chat}` };
  throw notFound(
    "The archive has no such chat.",
    `\`${data.profile.command} store status --all\` lists what it holds.`,
  );
}

export async function clear(cli: Invocation, input: InputOf<typeof CLEAR_INPUT>): Promise<void> {
  const data = dataOf(cli);
  const { ids, what } = chatsToClear(cli, data, input);
  if (!input.allowDangerous) {
    throw new MaxError("confirmation_required", `This erases ${what} from this machine.`, {
      hint: "Add --allow-dangerous. Nothing changes in MAX.",
    });
  }
  await stopServer(data.profile);
  if (ids !== "everything") requireSound(data);
  else if (damageOf(data).length > 0) await retire(data);
  const removed = erase(data.archive(), ids);
  removeLeftovers(data.archivePath());
  reindex(cli, data);
  cli.out.show({ removed }, (_, out) => out.print(line`Erased ${what}: ${countText(removed, "message")}.`));
}

export function index(cli: Invocation, { bot }: InputOf<typeof INDEX_INPUT>): void {
  if (getPriority() < BELOW_NORMAL_PRIORITY) setPriority(BELOW_NORMAL_PRIORITY);
  updateIndex(dataOf(cli, bot ? "bot" : "account").archive());
}
