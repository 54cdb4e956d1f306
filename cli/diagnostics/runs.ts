/** Records of runs. They hold what was done and how it ended, and never a typed value or an error's words. */
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { TraceEntry } from "../../core/actions/action.ts";
import type { ErrorCode } from "../../core/errors.ts";
import { foldersOf } from "../../core/profile/folders.ts";
import { writePrivateFile } from "../../core/profile/private-files.ts";
import type { Profile } from "../../core/profile/profile.ts";
import { VERSION } from "../../core/runtime.ts";
import { DAY, isoTime } from "../../core/text/time.ts";

const FORMAT = 1;
/** A failing cron job must not fill the disk. */
const MOST_RUNS = 1000;
/** The start time in base 36, so that names sort by age, and the process id. */
const RECORD_NAME = /^[\da-z]{8,9}-[\da-z]+\.json$/;

interface Outcome {
  command: string;
  /** The names of the arguments and options that were given. */
  given: string[];
  ms: number;
  exit: number;
  error?: { code: ErrorCode; providerCode?: string };
  trace: TraceEntry[];
}

export interface Run extends Outcome {
  id: string;
  time: string;
  /** Absent when the run failed before it had one. Every profile lists such a run. */
  profile?: string;
  maxVersion: string;
}

/** Outside the namespaces, so that a run which failed on its endpoint or settings has a place too. */
function runsFolder(profile: Profile | undefined): string {
  return join(profile?.isDemo ? profile.dataFolder : foldersOf(profile?.env ?? process.env).state, "runs");
}

function newestFirst(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => RECORD_NAME.test(name)) : [];
  return names.sort((a, b) => parseInt(b, 36) - parseInt(a, 36));
}

/** Nothing for another profile's record, a damaged one, or one in another format. */
function readRun(path: string, profile: Profile | undefined): Run | undefined {
  try {
    const { version, ...run } = JSON.parse(readFileSync(path, "utf8"));
    return version === FORMAT && [undefined, profile?.name].includes(run.profile) ? run : undefined;
  } catch {
    return undefined;
  }
}

/** Each profile has its own `keepRunsForDays`, so only its own records go by age. */
function prune(profile: Profile | undefined, keepDays: number): void {
  const folder = runsFolder(profile);
  newestFirst(folder).forEach((name, index) => {
    const path = join(folder, name);
    const isOld = Date.now() - parseInt(name, 36) >= keepDays * DAY;
    if (index >= MOST_RUNS || (isOld && readRun(path, profile))) rmSync(path, { force: true });
  });
}

/** Returns the record's id, or nothing if it was not kept: a full disk must not hide the command's own outcome. */
export function keepRun(
  profile: Profile | undefined,
  keepDays: number,
  startedAt: number,
  outcome: Outcome,
): string | undefined {
  const id = `${startedAt.toString(36)}-${process.pid.toString(36)}`;
  const run: Run = { id, time: isoTime(startedAt), profile: profile?.name, maxVersion: VERSION, ...outcome };
  try {
    prune(profile, keepDays);
    if (keepDays === 0) return undefined;
    writePrivateFile(join(runsFolder(profile), `${id}.json`), JSON.stringify({ version: FORMAT, ...run }));
    return id;
  } catch {
    return undefined;
  }
}

/** Newest first. */
export function readRuns(profile: Profile | undefined): Run[] {
  const folder = runsFolder(profile);
  return newestFirst(folder).flatMap((name) => readRun(join(folder, name), profile) ?? []);
}
