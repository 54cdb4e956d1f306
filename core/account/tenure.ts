/** Without a server, a process that lives on keeps the profile's lock and its login until another needs them more. */
import { MINUTE, SECOND } from "../text/time.ts";
import { sleep } from "../waiting.ts";
import type { ProfileLock, Taking } from "./lock.ts";

const CHECK_MS = 100;
/** How long an unused connection is kept: at most, and when a watcher waits for it. */
const LINGER_MS = { longest: 15 * MINUTE, awaited: 10 * SECOND };

export interface Tenant {
  /** How many of its calls only wait for events. They catch up after a handover. */
  watchers(): number;
  mustStay(): boolean;
  /** Ends the connection, and releases the lock. */
  leave(): Promise<void>;
}

export class Tenure {
  readonly #lock: ProfileLock;
  readonly #tenant: Tenant;
  readonly #checking = setInterval(() => this.#leaveIfIdle(), CHECK_MS).unref();
  #leaving: Promise<void> | undefined;
  #calls = 0;
  #lastUsed = Date.now();

  constructor(lock: ProfileLock, tenant: Tenant) {
    this.#lock = lock;
    this.#tenant = tenant;
  }

  async take(taking: Taking): Promise<void> {
    this.#lastUsed = Date.now();
    await this.#leaving;
    await this.#lock.take(taking);
    this.#lastUsed = Date.now();
  }

  async during<Result>(call: () => Promise<Result>): Promise<Result> {
    this.#calls++;
    try {
      return await call();
    } finally {
      this.#calls--;
      this.#lastUsed = Date.now();
    }
  }

  /** Lets a command through whenever one asks during the pause. */
  async rest(ms: number, signal: AbortSignal, takeBack: () => Promise<void>): Promise<void> {
    const end = performance.now() + ms;
    do {
      if (this.#mayLeave({ resting: 1 }) && this.#lock.isWantedOver("fetching")) {
        this.#leave();
        await takeBack();
      }
      if (ms > 0) await sleep(Math.max(0, Math.min(end - performance.now(), CHECK_MS)), signal);
    } while (performance.now() < end);
  }

  async close(): Promise<void> {
    clearInterval(this.#checking);
    await this.#leaving;
  }

  #leaveIfIdle(): void {
    const idle = Math.abs(Date.now() - this.#lastUsed);
    if (idle < CHECK_MS || !this.#mayLeave()) return;
    const watching = this.#tenant.watchers() > 0;
    const need = watching || idle < LINGER_MS.awaited ? "watching" : undefined;
    if (this.#lock.isWantedOver(need) || (!watching && idle > LINGER_MS.longest)) this.#leave();
  }

  #mayLeave({ resting = 0 } = {}): boolean {
    const working = this.#calls - this.#tenant.watchers() - resting;
    return this.#lock.held && !this.#leaving && working <= 0 && !this.#tenant.mustStay();
  }

  #leave(): void {
    this.#leaving = this.#tenant.leave().finally(() => this.#leaving = undefined);
  }
}
