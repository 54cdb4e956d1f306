import { spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";
import { type Environment, withoutTokens } from "../profile/environment.ts";
import { type DevToolsCall, openDevToolsPipe } from "./devtools-pipe.ts";
import { findBrowser } from "./find-browser.ts";
import { makeTemporaryProfile } from "./temporary-profile.ts";

export interface RunningBrowser {
  call: DevToolsCall;
  ended: Promise<void>;
  /** Ends the browser and deletes its profile. */
  close(): Promise<void>;
}

const CLOSE_GRACE_MS = 3000;

const FLAGS = [
  // A pipe, because any local user could connect to a port.
  "--remote-debugging-pipe",
  "--no-first-run",
  "--no-default-browser-check",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // The throwaway profile must leave no key in the keychain either.
  "--password-store=basic",
  "--use-mock-keychain",
];

/** Opens a page in a profile that lasts no longer than this process. */
export function startBrowser(url: string, stateFolder: string, env: Environment): RunningBrowser {
  const { path, temporaryFolder } = findBrowser(env);
  const profile = makeTemporaryProfile(temporaryFolder, stateFolder);
  const hasGroups = process.platform !== "win32";
  const child = spawn(path, [`--user-data-dir=${profile.path}`, ...FLAGS, url], {
    env: withoutTokens(env),
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
    detached: hasGroups,
  });
  const ended = new Promise<void>((resolve) => child.on("exit", () => resolve()).on("error", () => resolve()));
  const call = openDevToolsPipe(child.stdio[3] as Writable, child.stdio[4] as Readable);

  /** The whole group goes, so that no helper writes the profile again. */
  function kill(): void {
    try {
      if (hasGroups && child.pid) process.kill(-child.pid, "SIGKILL");
      else child.kill("SIGKILL");
    } catch {
      // Nothing of it was left.
    }
  }

  function discard(): void {
    kill();
    profile.remove();
  }
  process.once("exit", discard);

  return {
    call,
    ended,
    async close() {
      call("Browser.close");
      const patience = setTimeout(kill, CLOSE_GRACE_MS);
      await ended;
      clearTimeout(patience);
      for (const pipe of child.stdio) pipe?.destroy();
      process.off("exit", discard);
      discard();
    },
  };
}
