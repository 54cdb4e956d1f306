import type { Asking } from "../../core/account/asking.ts";
import { ProfileLock } from "../../core/account/lock.ts";
import { stopServer } from "../../core/serve/control.ts";
import type { Invocation } from "../invocation.ts";
import { line } from "../terminal/line.ts";

/** For a command that connects by itself. Its notices are said only once, so `--quiet` does not drop them. */
export function askingOf({ signal, profile, out, onTrace }: Invocation): Asking {
  return { signal, settings: profile.settings(), trace: onTrace, notice: (text) => out.warn(line`${text}`) };
}

/** Takes the profile's connection from its server, which is stopped. */
export function takeFromServer({ profile, signal, out }: Invocation, lock: ProfileLock): Promise<void> {
  // At each try, because a watcher starts the server again at once.
  const stopIt = () => stopServer(profile).then(() => false);
  return lock.take({ signal, notice: (text) => out.note(text), instead: stopIt });
}

/** Runs `work` while nothing else is connected with the profile's stored token, or can save a rotated one. */
export async function holdingProfile<Result>(cli: Invocation, work: () => Promise<Result>): Promise<Result> {
  const lock = new ProfileLock(cli.profile, { ownToken: true });
  await takeFromServer(cli, lock);
  try {
    return await work();
  } finally {
    lock.release();
  }
}
