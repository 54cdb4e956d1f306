/** A profile's one connection: taking the lock, logging in once for all callers, and coming back after a loss. */
import { MaxError, toMaxError } from "../errors.ts";
import type { ProfileData } from "../profile/data.ts";
import type { PushEvent } from "../protocol/events.ts";
import { isoTime, MINUTE, SECOND } from "../text/time.ts";
import { sleep, unlessAborted } from "../waiting.ts";
import type { Asking } from "./asking.ts";
import { LiveEvents } from "./events.ts";
import { Link, type SessionSource } from "./link.ts";
import { type Need, ProfileLock, type Taking } from "./lock.ts";
import { applyPush } from "./pushes.ts";
import { Session } from "./session.ts";
import { Tenure } from "./tenure.ts";
import { TokenSource } from "./token-source.ts";

/** The server. With one the account keeps its lock and its connection between calls. */
export interface Keeper {
  connected(session: Session, link: Link): void;
  /** `final`: it will not be tried again until a call asks. */
  disconnected(reason: MaxError, final: boolean): void;
}

const RECONNECT_MS = { first: SECOND, longest: MINUTE };
const PASSING_FAULTS = ["network_error", "timeout", "provider_unavailable"];

export class Account implements SessionSource {
  readonly lock: ProfileLock;
  readonly events: LiveEvents = new LiveEvents();
  keeper: Keeper | undefined;
  /** Whether a server has the lock, which it would not hand back. */
  isServed: Taking["instead"];
  readonly #data: ProfileData;
  readonly #tokens: TokenSource;
  readonly #tenure: Tenure;
  readonly #closed = new AbortController();
  #session: Session | undefined;
  #opening: Promise<Session> | undefined;
  #selfId: string | undefined;
  #reconnecting = false;
  #reconnectMs = RECONNECT_MS.first;
  /** Watchers have heard of every message up to this time, and may have missed later ones. */
  #missedSince: number | undefined;

  constructor(data: ProfileData) {
    this.#data = data;
    this.lock = new ProfileLock(data.profile);
    this.#tokens = new TokenSource(data.profile);
    this.#tenure = new Tenure(this.lock, {
      watchers: () => this.events.readers,
      mustStay: () => Boolean(this.keeper || this.#opening || this.#session?.connection.isBusy),
      leave: () => this.#handOver(),
    });
  }

  get session(): Session | undefined {
    return this.#session;
  }

  get isConnected(): boolean {
    return this.#session?.connection.isOpen ?? false;
  }

  use<Result>(call: Asking, work: (link: Link) => Promise<Result>): Promise<Result> {
    return this.#tenure.during(async () => {
      const session = await this.connect(call);
      this.#data.rememberAccount(session.login.self.id);
      try {
        return await work(new Link(this, session));
      } catch (error) {
        // MAX may have changed something that the archive never learnt of.
        if (toMaxError(error).code === "outcome_unknown") this.#session?.checked.clear();
        throw error;
      }
    });
  }

  async takeLock(taking: Taking): Promise<void> {
    this.#closed.signal.throwIfAborted();
    await this.#tenure.take(taking);
  }

  async connect(call: Asking): Promise<Session> {
    await this.#requireLock(call, call.background ? "watching" : "command");
    this.#closed.signal.throwIfAborted();
    this.#endIfErased();
    if (this.isConnected && !this.#opening) return this.#session!;
    this.#opening ??= this.#open({ ...call, signal: this.#closed.signal }).finally(() => this.#opening = undefined);
    return await unlessAborted(this.#opening, call.signal);
  }

  rest(ms: number, call: Asking): Promise<void> {
    return this.#tenure.rest(ms, call.signal, () => this.#requireLock(call, "fetching"));
  }

  /** Ends every subscription with the time from which the connection's next holder has to take it up. */
  passWatchersOn(reason: MaxError): void {
    const since = this.#missedSince ?? this.#session?.heardUntil;
    this.#missedSince = undefined;
    this.events.fail(since === undefined ? reason : reason.with({ missedFrom: isoTime(since + 1) }));
  }

  replaceToken(token: string, call: Asking): Promise<void> {
    return this.#tokens.replace(token, call);
  }

  /** `last` runs while the lock is still held. */
  async close(last?: () => void): Promise<void> {
    const reason = new MaxError("cancelled", "The connection to MAX was closed.");
    this.#closed.abort(reason);
    this.events.fail(reason);
    await this.#tenure.close();
    await this.#opening?.catch(() => {});
    await this.#release(reason, last);
  }

  async #requireLock({ signal, notice }: Asking, need: Need): Promise<void> {
    await this.takeLock({ signal, notice, need, instead: this.isServed });
    if (this.lock.held) return;
    const reason = new MaxError("network_error", "A background server has taken over the connection to MAX.", {
      hint: "Run the command again.",
    });
    this.passWatchersOn(reason);
    throw reason;
  }

  async #open(call: Asking): Promise<Session> {
    const data = this.#data;
    const [{ logIn, deviceIdOf }, { url, token }] = await Promise.all([
      import("./log-in.ts"),
      unlessAborted(this.#tokens.read(call), call.signal),
    ]);
    const previous = this.#session?.listed && !this.#session.isErased ? this.#session : undefined;
    const resume = previous && { ...previous.login.resume, chatsSync: previous.heardUntil };
    const deviceId = deviceIdOf(data, { ownToken: data.profile.envToken === undefined });
    const expectedId = data.accountId;
    const { connection, login } = await logIn(data, { url, token, deviceId, resume }, call, {
      onEvent: (event) => this.#pushed(event),
      onClose: (reason) => this.#lost(reason),
    });
    try {
      if (previous && previous.login.self.id !== login.self.id) {
        // What came is a delta against another account's markers.
        this.#session = undefined;
        connection.close();
        return await this.#open(call);
      }
      if ((this.#selfId ?? login.self.id) !== login.self.id) {
        const hint = "Watch again if it is meant for that account.";
        this.events.fail(new MaxError("authentication_error", "This profile is now another account's.", { hint }));
      }
      this.#selfId = login.self.id;
      const session = this.#session = new Session(data, connection, login, resume?.chatsSync);
      data.rememberAccount(login.self.id);
      const mayKeep = data.profile.envToken !== undefined || (expectedId ?? login.self.id) === login.self.id;
      if (login.token !== undefined && mayKeep) await this.#tokens.replace(login.token, call);
      this.keeper?.connected(session, new Link(this, session));
      if (this.events.readers === 0) this.#missedSince = undefined;
      if (this.#missedSince !== undefined) void this.#tellMissed(session, this.#missedSince);
      return session;
    } catch (error) {
      connection.close();
      throw error;
    }
  }

  #pushed(event: PushEvent): void {
    if (!this.#session || this.#endIfErased()) return;
    applyPush(this.#session, event);
    if (event.type !== "person" && event.type !== "config" && event.type !== "stale") this.events.tell(event);
  }

  /** What this login has stored and checked is gone, so it starts afresh. */
  #endIfErased(): boolean {
    if (!this.#session?.isErased) return false;
    this.#lost(new MaxError("network_error", "The archive was cleared."));
    return true;
  }

  async #tellMissed(session: Session, since: number): Promise<void> {
    this.events.tell({ type: "connection", up: true });
    try {
      const { readMissed } = await import("./catch-up.ts");
      const call = { signal: session.signal, settings: this.#data.profile.settings() };
      for (const event of await readMissed(new Link(this, session), since, call)) this.events.tell(event);
      this.#missedSince = undefined;
    } catch (error) {
      // After another loss the next connection tries again. Otherwise watchers must not believe that they saw all.
      if (!session.signal.aborted) this.events.fail(error);
    }
  }

  #lost(reason: MaxError): void {
    const session = this.#session;
    if (!session || session.signal.aborted) return;
    session.end(reason);
    if (Date.now() - session.openedAt > RECONNECT_MS.longest) this.#reconnectMs = RECONNECT_MS.first;
    if (!this.#mayReturn(reason)) return;
    this.#missedSince ??= session.heardUntil;
    this.events.tell({ type: "connection", up: false });
    if (!this.#reconnecting) void this.#reconnect();
  }

  /** Tells everyone of a failure that waiting will not cure. A refused login is never retried. */
  #mayReturn(reason: MaxError): boolean {
    const passing = PASSING_FAULTS.includes(reason.code);
    this.keeper?.disconnected(reason, !passing);
    if (!passing) this.events.fail(reason);
    return passing && (this.keeper !== undefined || this.events.readers > 0);
  }

  async #reconnect(): Promise<void> {
    const { signal } = this.#closed;
    this.#reconnecting = true;
    try {
      while (!this.isConnected && (this.keeper || this.events.readers > 0)) {
        await sleep(this.#reconnectMs * (1 + Math.random() / 4), signal);
        this.#reconnectMs = Math.min(2 * this.#reconnectMs, RECONNECT_MS.longest);
        try {
          await this.connect({ signal, settings: this.#data.profile.settings(), background: true });
        } catch (error) {
          if (signal.aborted || !this.#mayReturn(toMaxError(error))) return;
        }
      }
    } catch {
      // The account was closed.
    } finally {
      this.#reconnecting = false;
    }
  }

  #handOver(): Promise<void> {
    const reason = new MaxError("network_error", "The connection to MAX was given to another command.");
    this.#reconnectMs = RECONNECT_MS.first;
    this.#lost(reason);
    return this.#release(reason);
  }

  async #release(reason: MaxError, last?: () => void): Promise<void> {
    this.#session?.end(reason);
    // Whoever holds the lock meanwhile may read the list only in part, so the next login is a fresh one.
    this.#session = undefined;
    try {
      await this.#tokens.close();
    } finally {
      last?.();
      this.lock.release();
    }
  }
}
