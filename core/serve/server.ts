/** `max serve`: holds the profile's one connection, and runs every other process's calls on it. */
import { statSync } from "node:fs";
import type { Account, Keeper } from "../account/account.ts";
import { catchUp } from "../account/catch-up.ts";
import type { Link } from "../account/link.ts";
import { tryLock } from "../account/lock.ts";
import type { Session } from "../account/session.ts";
import { indexAside } from "../actions/store/index-aside.ts";
import { AccountWorkspace } from "../actions/workspace.ts";
import { MaxError, toMaxError } from "../errors.ts";
import type { Profile } from "../profile/profile.ts";
import { assetPath, currentRuntime } from "../runtime.ts";
import { onAbort, sleep } from "../waiting.ts";
import { isServed, runFile } from "./address.ts";
import { BrowserTab } from "./browser-tab.ts";
import { Host } from "./host.ts";
import { type Listener, listenFor } from "./listen.ts";
import { type LogEntry, writeLog } from "./log.ts";

export interface ServeOptions {
  signal: AbortSignal;
  /** Started by a command: it connects when a call needs that, and waits for no lock. */
  background?: boolean;
  /** Leave after this long without a call. */
  idleMs?: number;
  onLog?(entry: LogEntry): void;
  onNotice?(text: string): void;
  tab?: BrowserTab;
}

const CHECK_MS = 500;
const INDEX_MS = 30_000;
/** A background server with no connection to keep only stays for the rest of a burst of commands. */
const UNCONNECTED_MS = 3000;
const LOCK_PATIENCE_MS = 300;
const UPGRADED = "max was upgraded";

/** Changes when `max` is upgraded under a running server, which could then no longer load its own parts. */
function buildStamp(): string | undefined {
  const { name, executable } = currentRuntime();
  const file = statSync(name === "binary" ? executable : assetPath("max.cjs"), { throwIfNoEntry: false });
  return file && `${file.ino} ${file.ctimeMs}`;
}

/** Resolves when the server has stopped, or with false at once when another holds the connection. */
export async function serve(profile: Profile, options: ServeOptions): Promise<boolean> {
  if (profile.envToken !== undefined) {
    throw new MaxError("configuration_error", "No server runs on a token from MAX_TOKEN.", {
      hint: `Unset it, and log in with \`${profile.command} session start\`.`,
    });
  }
  const workspace = new AccountWorkspace(profile);
  try {
    const account = await workspace.account();
    const started = performance.now();
    await account.takeLock({
      signal: options.signal,
      notice: options.onNotice,
      instead: async () =>
        options.background ? performance.now() - started > LOCK_PATIENCE_MS : await isServed(profile),
    });
    if (!account.lock.held) return false;
    await new Server(workspace, account, options).run();
    return true;
  } finally {
    await workspace.close();
  }
}

class Server implements Keeper {
  readonly #profile: Profile;
  readonly #account: Account;
  readonly #options: ServeOptions;
  readonly #host: Host;
  readonly #tab: BrowserTab;
  readonly #build = buildStamp();
  /** Aborted with the words for why it stops, or with the error that stops it. */
  readonly #leave = new AbortController();
  #keepsConnection = false;

  constructor(workspace: AccountWorkspace, account: Account, options: ServeOptions) {
    this.#profile = workspace.data.profile;
    this.#account = account;
    this.#options = options;
    this.#tab = options.tab ?? new BrowserTab();
    this.#host = new Host({
      workspace,
      state: () => {
        this.#checkBuild();
        return { connected: account.isConnected, leaving: this.#leave.signal.aborted || undefined };
      },
    });
    account.keeper = this;
  }

  async run(): Promise<void> {
    const { signal, background, idleMs = Infinity, onNotice: notice } = this.#options;
    const leave = this.#leave;
    const listener = await listenFor(this.#profile, (socket) => this.#host.accept(socket));
    this.#log("started");
    onAbort(signal, () => leave.abort("it was asked to"));
    if (!background) this.#connectAtOnce(notice).catch((error) => leave.abort(toMaxError(error)));

    while (!leave.signal.aborted) {
      await sleep(CHECK_MS, leave.signal).catch(() => {});
      const allowed = background && !this.#keepsConnection ? Math.min(idleMs, UNCONNECTED_MS) : idleMs;
      if (!this.#host.isBusy && performance.now() - this.#host.lastActive > allowed) leave.abort("it was idle");
      if (listener.isOrphaned) leave.abort("its socket was removed");
      this.#checkBuild();
    }

    await this.#stop(listener, leave.signal.reason);
  }

  async #stop(listener: Listener, reason: string | MaxError): Promise<void> {
    const failure = typeof reason === "string" ? undefined : reason;
    const stopped = failure ??
      new MaxError("network_error", `The background server stopped, because ${reason}.`, {
        hint: "Run the command again.",
      });
    try {
      listener.markLeaving();
      if (reason === UPGRADED) this.#account.passWatchersOn(stopped);
      else this.#account.events.fail(stopped);
      await this.#host.stop(stopped);
    } finally {
      this.#log(failure ? "stopped" : `stopped, because ${reason}`, failure);
      // A command that found the socket gone and the lock still held would connect by itself.
      const letStart = listener.isOrphaned ? undefined : tryLock(runFile(this.#profile, "start"));
      await this.#account.close(() => listener.close()).finally(letStart);
    }
    if (failure) throw failure;
  }

  connected(session: Session, link: Link): void {
    this.#keepsConnection = true;
    this.#log("connected");
    const call = { signal: session.signal, settings: this.#profile.settings() };
    const failed = (what: string) => (error: unknown) =>
      session.signal.aborted || this.#log(`${what} failed`, toMaxError(error));
    void this.#tab.readAfterLogin(session, call);
    this.#tab.reportOpening(session, call).catch(failed("the opening event"));
    catchUp(link, { ...call, background: true }).then(() => this.#log("caught up"), failed("catching up"));
    // Whatever is left unindexed, the next search has to wait for.
    const index = async () => await indexAside({ archive: link.archive, profile: this.#profile });
    const indexing = setInterval(() => index().catch(failed("indexing")), INDEX_MS);
    onAbort(session.signal, () => clearInterval(indexing));
  }

  disconnected(reason: MaxError, final: boolean): void {
    this.#log(final ? "disconnected, and will not try again" : "disconnected, and will try again", reason);
    if (!final) return;
    this.#keepsConnection = false;
    if (!this.#options.background) this.#leave.abort(reason);
  }

  async #connectAtOnce(notice: ServeOptions["onNotice"]): Promise<void> {
    await this.#account.connect({ signal: this.#leave.signal, settings: this.#profile.settings(), notice });
  }

  #checkBuild(): void {
    // In the middle of an upgrade there is no build, and no other server could start yet.
    if ((buildStamp() ?? this.#build) !== this.#build) this.#leave.abort(UPGRADED);
  }

  #log(event: string, error?: MaxError): void {
    const entry = writeLog(this.#profile, event, error);
    this.#options.onLog?.(entry);
  }
}
