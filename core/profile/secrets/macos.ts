import { badInput } from "../../errors.ts";
import type { Environment } from "../environment.ts";
import { failedError, type Keychain, lockedError, SERVICE } from "./keychain.ts";
import { runProgram } from "./program.ts";

const NOT_FOUND = 44;
/** Interaction not allowed, authentication failed, cancelled. */
const LOCKED = [36, 51, 128];
/** `security -i` cuts a longer line and runs both parts. */
const LONGEST_LINE = 4000;

const quoted = (word: string): string => `"${word.replace(/["\\]/g, "\\$&")}"`;

/** The login keychain, through `security`. */
export function macKeychain(env: Environment): Keychain {
  const PATH = [env.PATH, "/usr/bin"].filter(Boolean).join(":");

  async function security(args: string[], input?: string): Promise<string | undefined> {
    const { status, stdout } = await runProgram("security", args, { env: { ...env, PATH }, input });
    if (status === 0) return stdout.trim();
    if (status === NOT_FOUND) return undefined;
    throw status !== null && LOCKED.includes(status) ? lockedError() : failedError("security", status);
  }

  return {
    longestToken: 3800,
    read: (entry) => security(["find-generic-password", "-s", SERVICE, "-a", entry, "-w"]),
    async write(entry, token) {
      // As an argument the token would show in `ps`, and at the password prompt it would be cut to 128 bytes.
      const line = `add-generic-password -U -s ${SERVICE} -a ${quoted(entry)} -w ${quoted(token)}\n`;
      if (Buffer.byteLength(line) > LONGEST_LINE || /\p{Cc}/u.test(entry)) {
        throw badInput("This token and profile name do not fit the macOS keychain.", "Use --token-store file.");
      }
      await security(["-i"], line);
    },
    async remove(entry) {
      await security(["delete-generic-password", "-s", SERVICE, "-a", entry]);
    },
  };
}
