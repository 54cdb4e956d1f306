import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { systemCode } from "../errors.ts";
import { makePrivateFolder, writePrivateFile } from "../profile/private-files.ts";

const PREFIX = "max-login-";

/** No browser login lasts longer, so an older profile is abandoned even if its process id is in use again. */
export const LONGEST_LOGIN_MS = 20 * 60_000;

export interface TemporaryProfile {
  path: string;
  remove(): void;
}

/** Holds a note for each profile: its name starts with the process id, and its content is the path. */
const notesFolder = (stateFolder: string): string => join(stateFolder, "browser-logins");

function removeProfile(path: string, note: string): void {
  // The browser's helpers can go on writing for a moment after it has ended.
  if (basename(path).startsWith(PREFIX)) rmSync(path, { recursive: true, force: true, maxRetries: 10 });
  rmSync(note, { force: true });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === "EPERM";
  }
}

export function makeTemporaryProfile(parent: string, stateFolder: string): TemporaryProfile {
  makePrivateFolder(parent);
  const path = mkdtempSync(join(parent, PREFIX));
  const note = join(notesFolder(stateFolder), `${process.pid}-${basename(path)}`);
  writePrivateFile(note, path);
  return { path, remove: () => removeProfile(path, note) };
}

/** Deletes the profiles of logins that were killed outright, since a logged-in page may live in them. */
export function sweepTemporaryProfiles(stateFolder: string): void {
  const folder = notesFolder(stateFolder);
  if (!existsSync(folder)) return;
  for (const name of readdirSync(folder)) {
    const note = join(folder, name);
    try {
      const isLive = isRunning(parseInt(name)) && Date.now() - statSync(note).mtimeMs < LONGEST_LOGIN_MS;
      if (!isLive) removeProfile(readFileSync(note, "utf8"), note);
    } catch {
      // Another command swept it first, or the browser still holds it and the note stays for the next one.
    }
  }
}
