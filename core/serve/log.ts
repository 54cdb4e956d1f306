/** What a server did: our own words and error codes, never a text, a name or a token. */
import { appendFileSync, readFileSync, renameSync, statSync } from "node:fs";
import { type MaxError, systemCode } from "../errors.ts";
import { PRIVATE_FILE } from "../profile/private-files.ts";
import type { Profile } from "../profile/profile.ts";
import { isoTime } from "../text/time.ts";
import { runFile } from "./address.ts";

const LONGEST_LOG = 256 * 1024;

export interface LogEntry {
  time: string;
  pid: number;
  event: string;
  error?: string;
  providerCode?: string;
}

export function writeLog(profile: Profile, event: string, error?: MaxError): LogEntry {
  const entry = {
    time: isoTime(Date.now()),
    pid: process.pid,
    event,
    error: error?.code,
    providerCode: error?.details.providerCode,
  };
  const path = runFile(profile, "log");
  try {
    appendFileSync(path, `${JSON.stringify(entry)}\n`, { mode: PRIVATE_FILE });
    if (statSync(path).size > LONGEST_LOG) renameSync(path, `${path}.old`);
  } catch {
    // A full disk must not stop a server over its log.
  }
  return entry;
}

/** Oldest first. */
export function readLog(profile: Profile): LogEntry[] {
  const path = runFile(profile, "log");
  return [`${path}.old`, path].flatMap((file) => {
    try {
      // A line that a crash cut short is left out.
      return readFileSync(file, "utf8").match(/\{[^{}\n]*\}$/gm)?.map((line) => JSON.parse(line)) ?? [];
    } catch (error) {
      if (systemCode(error) === "ENOENT") return [];
      throw error;
    }
  });
}
