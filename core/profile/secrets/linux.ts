import type { Environment } from "../environment.ts";
import { failedError, type Keychain, lockedError, NoKeychain, SERVICE } from "./keychain.ts";
import { type ProgramResult, runProgram } from "./program.ts";

const NO_BUS = /autolaunch|dbus-launch|could not connect|message bus|machine.id/i;
const NO_KEYRING = /ServiceUnknown|not provided by any|not activatable|does not exist at path|no such interface/i;

/** The Secret Service (GNOME Keyring, KWallet, KeePassXC), through libsecret's `secret-tool`. */
export function linuxKeychain(env: Environment): Keychain {
  function secretTool(command: string[], entry: string, input?: string): Promise<ProgramResult> {
    const attributes = ["service", SERVICE, "username", entry];
    // Every failure exits 1, so only the untranslated words tell them apart.
    const untranslated = { ...env, LC_ALL: "C.UTF-8", LANGUAGE: "en" };
    return runProgram("secret-tool", [...command, ...attributes], { env: untranslated, input });
  }

  function failure({ status, stderr }: ProgramResult): Error {
    if (/locked/i.test(stderr)) return lockedError();
    if (NO_BUS.test(stderr)) return new NoKeychain("there is no D-Bus session");
    if (NO_KEYRING.test(stderr)) return new NoKeychain("no keyring is set up");
    return failedError("secret-tool", status);
  }

  /** A silent failure means either no such item or a dismissed unlock prompt. `search` lists locked items too. */
  async function confirmAbsent(result: ProgramResult, entry: string): Promise<undefined> {
    if (result.status !== 1 || result.stderr !== "") throw failure(result);
    const { stdout } = await secretTool(["search"], entry);
    if (stdout !== "") throw lockedError();
  }

  return {
    longestToken: 8191,
    async read(entry) {
      const result = await secretTool(["lookup"], entry);
      return result.status === 0 ? result.stdout.trim() : confirmAbsent(result, entry);
    },
    async write(entry, token) {
      const result = await secretTool(["store", `--label=${SERVICE}: ${entry}`], entry, token);
      if (result.status !== 0) throw failure(result);
    },
    async remove(entry) {
      const result = await secretTool(["clear"], entry);
      if (result.status !== 0) await confirmAbsent(result, entry);
    },
  };
}
