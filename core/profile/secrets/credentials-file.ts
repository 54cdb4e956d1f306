import { mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { MaxError, systemCode } from "../../errors.ts";
import { sleep } from "../../waiting.ts";
import { makePrivateFolder, writePrivateFile } from "../private-files.ts";

const VERSION = 1;
/** A change takes milliseconds, so the holder of a lock this old has died. */
const ABANDONED_LOCK_MS = 4000;

type Tokens = Map<string, string>;

interface CredentialsFile {
  read(entry: string): string | undefined;
  write(entry: string, token: string): Promise<void>;
  /** Says whether the entry was there. */
  remove(entry: string): Promise<boolean>;
}

/** `{version, tokens: {entry: token}}`, for machines with no keychain and for cron. */
export function openCredentialsFile(path: string): CredentialsFile {
  async function change(edit: (tokens: Tokens) => void): Promise<void> {
    try {
      await whileLocked(`${path}.lock`, () => {
        const tokens = load(path);
        edit(tokens);
        if (tokens.size === 0) return rmSync(path, { force: true });
        const content = { version: VERSION, tokens: Object.fromEntries(tokens) };
        writePrivateFile(path, `${JSON.stringify(content, null, 2)}\n`);
      });
    } catch (error) {
      if (error instanceof MaxError) throw error;
      throw unusable(path, `cannot be written (${systemCode(error)})`, "Check its folder's owner and the free space.");
    }
  }

  return {
    read: (entry) => load(path).get(entry),
    async write(entry, token) {
      await change((tokens) => tokens.set(entry, token));
      if (load(path).get(entry) !== token) throw unusable(path, "did not keep the token", "Repeat the command.");
    },
    async remove(entry) {
      if (!load(path).has(entry)) return false;
      await change((tokens) => tokens.delete(entry));
      return true;
    },
  };
}

function unusable(path: string, problem: string, hint: string): MaxError {
  return new MaxError("configuration_error", `${path} ${problem}.`, { hint });
}

function load(path: string): Tokens {
  const damaged = () => unusable(path, "is damaged", "Repair it, or delete it and log in again.");
  let content: { version?: unknown; tokens?: unknown } | null;
  try {
    content = JSON.parse(readFileSync(path, "utf8"));
  } catch (error) {
    // A syntax error quotes the file, tokens and all, so it is not passed on.
    if (error instanceof SyntaxError) throw damaged();
    if (systemCode(error) === "ENOENT") return new Map();
    throw unusable(path, `cannot be read (${systemCode(error)})`, "Check that the file belongs to you.");
  }
  if (Number(content?.version) > VERSION) throw unusable(path, "was written by a newer max", "Upgrade max.");
  if (content?.version !== VERSION || !content.tokens || typeof content.tokens !== "object") throw damaged();
  const entries = Object.entries(content.tokens);
  if (entries.some(([, token]) => typeof token !== "string")) throw damaged();
  return new Map(entries);
}

/** Profiles share the file, so two that save at once must not lose each other's token. */
async function whileLocked(lock: string, work: () => void): Promise<void> {
  makePrivateFolder(dirname(lock));
  while (!takeLock(lock)) await sleep(10);
  try {
    work();
  } finally {
    rmSync(lock, { recursive: true, force: true });
  }
}

function takeLock(lock: string): boolean {
  try {
    mkdirSync(lock, { mode: 0o700 });
    return true;
  } catch (error) {
    if (systemCode(error) !== "EEXIST") throw error;
    const takenAt = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Math.abs(Date.now() - takenAt) > ABANDONED_LOCK_MS) rmSync(lock, { recursive: true, force: true });
    return false;
  }
}
