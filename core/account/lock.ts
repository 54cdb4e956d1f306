/** Locks across processes. Each is an exclusive SQLite transaction, so the system frees it even after `kill -9`. */
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PRIVATE_FILE } from "../profile/private-files.ts";
import type { Profile } from "../profile/profile.ts";
import { Database, DatabaseError } from "../store/sqlite.ts";
import { sleep } from "../waiting.ts";
import type { Asking } from "./asking.ts";

const POLL_MS = 25;
const POLLS_BEFORE_NOTICE = 120;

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
  readonly #wantedPath: string;
  #release: (() => void) | undefined;

  constructor(profile: Profile, { ownToken = profile.envToken === undefined } = {}) {
    this.#path = join(profile.dataFolder, "run", `${profile.name}${ownToken ? "" : ".env"}.lock`);
    this.#wantedPath = `${this.#path}.wanted`;
  }

  get held(): boolean {
    return this.#release !== undefined;
  }

  get isFree(): boolean {
    const release = tryLock(this.#path);
    release?.();
    return release !== undefined;
  }

  /** Another process has asked for it. */
  get wanted(): boolean {
    return existsSync(this.#wantedPath);
  }

  /** With `ask`, a failure asks the holder to let go once it is idle. */
  #tryTake({ ask }: { ask: boolean }): boolean {
    if (this.held) return true;
    this.#release = tryLock(this.#path);
    if (this.#release) rmSync(this.#wantedPath, { force: true });
    else if (ask) writeFileSync(this.#wantedPath, "", { mode: PRIVATE_FILE });
    return this.#release !== undefined;
  }

  /** Waits for the lock, or until `instead` says that it is not needed any more. */
  async take(
    { signal, notice, background }: Omit<Asking, "settings">,
    instead?: () => Promise<boolean>,
  ): Promise<void> {
    for (let polls = 1; !this.#tryTake({ ask: !background }) && !await instead?.(); polls++) {
      if (polls === POLLS_BEFORE_NOTICE) {
        notice?.("Waiting for another max command, which holds this profile's connection.");
      }
      await sleep(POLL_MS, signal);
    }
  }

  release(): void {
    this.#release?.();
    this.#release = undefined;
  }
}
