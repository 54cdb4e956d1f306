/** What a call does when no server answers. */
import type { Socket } from "node:net";
import { parse } from "node:path";
import { ProfileLock, tryLock } from "../account/lock.ts";
import type { CallOptions } from "../actions/client.ts";
import { withoutTokens } from "../profile/environment.ts";
import type { Profile } from "../profile/profile.ts";
import { selfCommand } from "../runtime.ts";
import { sleep } from "../waiting.ts";
import { dialServer, isServed, runFile } from "./address.ts";
import type { Route } from "./reach.ts";

const POLL_MS = 10;
const START_MS = 60_000;

/** Starts a server if that is allowed. Otherwise queues, until a server appears or this process has the lock. */
export async function serverOrLock(
  { profile, serve, local }: Route,
  options: CallOptions,
): Promise<Socket | undefined> {
  const { signal, onNotice } = options;
  let socket = (serve ?? true) && profile.settings().serve ? await startServer(profile, options) : undefined;
  if (socket) return socket;
  const account = await (await local()).account();
  account.isServed = () => isServed(profile);
  await account.takeLock({
    signal: signal ?? new AbortController().signal,
    notice: onNotice,
    instead: async () => (socket = await dialServer(profile)) !== undefined,
  });
  return socket;
}

/** One process at a time gets to start it, so twenty commands make one child. */
async function startServer(profile: Profile, options: CallOptions): Promise<Socket | undefined> {
  const lock = new ProfileLock(profile);
  for (;;) {
    const release = tryLock(runFile(profile, "start"));
    try {
      const socket = await dialServer(profile);
      if (socket) return socket;
      // A fetch that has made way for this command wants the connection back.
      if (release) return lock.isFree && !lock.isAskedFor("fetching") ? await spawnServer(profile, options) : undefined;
    } finally {
      release?.();
    }
    await sleep(2 * POLL_MS, options.signal);
  }
}

async function spawnServer(profile: Profile, { signal, onNotice }: CallOptions): Promise<Socket | undefined> {
  const { spawn } = await import("node:child_process");
  const { command, args } = selfCommand([profile.name, "serve", "--background"]);
  const child = spawn(command, args, {
    env: serverEnvironment(profile),
    // A server must not hold a folder that its first caller happened to stand in.
    cwd: parse(profile.dataFolder).root,
    detached: true,
    stdio: "ignore",
    windowsHide: true,
  });
  let status: number | null | undefined;
  child.on("error", () => status = null).on("exit", (code) => status = code).unref();
  for (const deadline = performance.now() + START_MS; status === undefined && performance.now() < deadline;) {
    await sleep(POLL_MS, signal);
    const socket = await dialServer(profile);
    if (socket) return socket;
  }
  // A clean exit means that another process took the lock first.
  if (status !== 0) {
    onNotice?.(
      `The background server did not start, so this command connects by itself. \`${profile.command} serve\` shows why.`,
    );
  }
  return undefined;
}

/** The server is the owner's whoever starts it: each connection says for itself that it is an agent's. */
function serverEnvironment({ env, folders }: Profile): NodeJS.ProcessEnv {
  const { MAX_PROFILE_LOCK: _lock, AI_AGENT: _agent, CLAUDECODE: _claude, ...kept } = withoutTokens(env);
  return { ...kept, MAX_CONFIG_DIR: folders.config, MAX_STATE_DIR: folders.state, MAX_CACHE_DIR: folders.cache };
}
