/** Looking at a server and stopping it. Stopping is a signal, so no request on the socket can do it. */
import { ProfileLock } from "../account/lock.ts";
import { MaxError, systemCode } from "../errors.ts";
import type { Profile } from "../profile/profile.ts";
import { sleep } from "../waiting.ts";
import { dialServer, isServed, readAddress } from "./address.ts";
import { Hangup } from "./peer.ts";
import { dialGate } from "./reach.ts";
import { RemoteCall } from "./remote.ts";

export interface ServerStatus {
  running: boolean;
  pid: number | null;
  socket: string | null;
  /** It has a live connection to MAX. */
  connected?: boolean;
  version?: string;
}

const POLL_MS = 10;
const EXIT_POLLS = 15;
const KILL_AFTER_MS = 8000;
const GIVE_UP_MS = 12_000;

export async function serverStatus(profile: Profile, signal?: AbortSignal): Promise<ServerStatus> {
  const socket = await dialServer(profile);
  try {
    const welcome = socket && await new RemoteCall(socket, { signal }).greet({});
    if (welcome) {
      const { pid, connected, version } = welcome;
      return { running: true, pid, socket: readAddress(profile)?.path ?? null, connected, version };
    }
  } catch (error) {
    if (!(error instanceof Hangup)) throw error;
  } finally {
    socket?.destroy();
  }
  return { running: false, pid: null, socket: null };
}

/** Waits until the server has given up the lock, and says whether one was running. */
export async function stopServer(profile: Profile): Promise<boolean> {
  // Even a frozen server's socket connects, so the id that it wrote down is not another process's by now.
  const address = await isServed(profile) && readAddress(profile);
  if (!address) return false;
  // A second signal would end one that is already leaving before its calls have finished.
  if (!address.leaving) signalProcess(address.pid, "SIGTERM");
  await awaitExit(profile, address.pid);
  return true;
}

export async function awaitExit(profile: Profile, pid: number): Promise<void> {
  const lock = new ProfileLock(profile, { ownToken: true });
  for (const started = performance.now(); readAddress(profile)?.pid === pid && !lock.isFree; await sleep(POLL_MS)) {
    if (performance.now() - started > KILL_AFTER_MS) signalProcess(pid, "SIGKILL");
    if (performance.now() - started > GIVE_UP_MS) {
      throw new MaxError("timeout", "The background server does not stop.", { hint: `End process ${pid} by hand.` });
    }
  }
  // It still closes its databases. The wait is bounded, since a process that nobody reaps seems to live on.
  for (let polls = 0; polls < EXIT_POLLS && signalProcess(pid, 0); polls++) await sleep(POLL_MS);
}

/** False when there is no such process. */
function signalProcess(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch (error) {
    if (systemCode(error) === "ESRCH") return false;
    throw error;
  }
}

/** The actions that a gate opens. */
export async function gateActions(path: string): Promise<readonly string[]> {
  const socket = await dialGate(path);
  try {
    return (await new RemoteCall(socket).greet({})).actions ?? [];
  } finally {
    socket.destroy();
  }
}
