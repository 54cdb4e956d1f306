/** Locks across processes. Each is an exclusive SQLite transaction, so the system frees it even after `kill -9`. */
import { rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PRIVATE_FILE } from "../profile/private-files.ts";
import type { Profile } from "../profile/profile.ts";
import { Database, DatabaseError } from "../store/sqlite.ts";
import { sleep } from "../waiting.ts";
import type { Asking } from "./asking.ts";

const POLL_MS = 25;
const POLLS_BEFORE_NOTICE = 120;
/** An ask counts for this long. Whoever waits repeats it, so one that a dead process left does no harm. */
const ASK_MS = 1000;

/** What a process needs the connection for, the least pressing first. Each handover costs a login. */
const NEEDS = ["watching", "fetching", "command"] as const;
export type Need = typeof NEEDS[number];

export interface Taking extends Pick<Asking, "signal" | "notice"> {
  need?: Need;
  /** Ends the wait, without the lock, by saying that a server has it or that it is not needed any more. */
  instead?(): Promise<boolean>;
}

/** Returns the way to release the lock, or undefined while another holds it. */
export function tryLock(path: string): (() => void) | undefined {
  const database = new Database(path, { busyMs: 0 });
  try {
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    return () => database.close();
  } catch (error) {
    database.close();
    if (error instanceof DatabaseError && error.fault === "busy") return undefined;
    throw error;
  }
}

/** Whoever holds it holds the profile's one connection. A token from the environment is a connection apart. */
export class ProfileLock {
  readonly #path: string;
  #release: (() => void) | undefined;

  constructor(profile: Profile, { ownToken = profile.envToken === undefined } = {}) {
    this.#path = join(profile.dataFolder, "run", `${profile.name}${ownToken ? "" : ".env"}.lock`);
  }

  get held(): boolean {
    return this.#release !== undefined;
  }

  get isFree(): boolean {
    const release = tryLock(this.#path);
    release?.();
    return release !== undefined;
  }

  isAskedFor(need: Need): boolean {
    const askedAt = statSync(this.#askPath(need), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    return Math.abs(Date.now() - askedAt) < ASK_MS;
  }

  /** Another process needs it for something more pressing than `need`, or without one, for anything. */
  isWantedOver(need?: Need): boolean {
    return NEEDS.slice(need ? NEEDS.indexOf(need) + 1 : 0).some((other) => this.isAskedFor(other));
  }

  async take({ signal, notice, need = "command", instead }: Taking): Promise<void> {
    for (let polls = 1; !this.#tryTake(need) && !await instead?.(); polls++) {
      if (polls === POLLS_BEFORE_NOTICE) {
        notice?.("Waiting for another max command, which holds this profile's connection.");
      }
      await sleep(POLL_MS, signal);
    }
  }

  release(): void {
    // Commands come in runs, and a watcher that slipped in between two would cost a login each time.
    if (this.held) this.#ask("command");
    this.#release?.();
    this.#release = undefined;
  }

  #tryTake(need: Need): boolean {
    if (this.held) return true;
    if (!this.isWantedOver(need)) this.#release = tryLock(this.#path);
    if (this.held) rmSync(this.#askPath(need), { force: true });
    else this.#ask(need);
    return this.held;
  }

  #ask(need: Need): void {
    try {
      writeFileSync(this.#askPath(need), "", { mode: PRIVATE_FILE });
    } catch {
      // With the folder gone or the disk full, the lock itself still works.
    }
  }

  #askPath(need: Need): string {
    return `${this.#path}.${need}`;
  }
}
