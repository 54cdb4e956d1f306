import { badInput } from "../../errors.ts";
import type { Environment } from "../environment.ts";
import { openCredentialsFile } from "./credentials-file.ts";
import { type Keychain, keychainError, NoKeychain } from "./keychain.ts";
import { keychainMarks } from "./keychain-marks.ts";
import { linuxKeychain } from "./linux.ts";
import { macKeychain } from "./macos.ts";
import { windowsKeychain } from "./windows.ts";

export type TokenStore = "keychain" | "file";

export interface StoredToken {
  token: string;
  store: TokenStore;
}

/** An `entry` is a ready-made name such as `work`, `bot:work` or `work@1a2b3c4d`. */
export interface Secrets {
  /** Undefined only when there is no such token. A locked or hanging keychain is an error. */
  read(entry: string): Promise<StoredToken | undefined>;
  /** With no `store`: the keychain, or the file on a machine that has no keychain. */
  write(entry: string, token: string, options?: { store?: TokenStore }): Promise<TokenStore>;
  remove(entry: string): Promise<void>;
}

export interface SecretsOptions {
  credentialsPath: string;
  env?: Environment;
  platform?: NodeJS.Platform;
}

/** Every keychain returns these characters unchanged, and none can end a line of `security -i`. */
const PRINTABLE_WORD = /^[\x21-\x7e]+$/;

export function checkToken(token: string): void {
  if (PRINTABLE_WORD.test(token)) return;
  throw badInput(
    token === "" ? "The token is empty." : "The token has a space or a character that no token has.",
    "Copy the token again, whole and with nothing around it.",
  );
}

function systemKeychain(platform: NodeJS.Platform, env: Environment): Keychain {
  if (platform === "darwin") return macKeychain(env);
  return platform === "win32" ? windowsKeychain(env) : linuxKeychain(env);
}

export function openSecrets(
  { credentialsPath, env = process.env, platform = process.platform }: SecretsOptions,
): Secrets {
  const file = openCredentialsFile(credentialsPath);
  const marks = keychainMarks(credentialsPath);
  const keychain = systemKeychain(platform, env);

  /** Having no keychain is normal on a server, but not when this token was put in one: cron has no D-Bus. */
  function tolerateNoKeychain(entry: string, error: unknown): undefined {
    if (!(error instanceof NoKeychain)) throw error;
    if (marks.has(entry)) throw keychainError(`holds this token, but is unreachable from here: ${error.message}`);
  }

  async function writeToKeychain(entry: string, token: string): Promise<void> {
    if (token.length > keychain.longestToken) {
      throw badInput(
        `The token is longer than the ${keychain.longestToken} characters that this keychain holds.`,
        "Check that only the token was copied, or use --token-store file.",
      );
    }
    await keychain.write(entry, token);
    if (await keychain.read(entry) !== token) throw keychainError("did not return the token that it was given");
    marks.add(entry);
    await file.remove(entry);
  }

  async function removeFromKeychain(entry: string): Promise<void> {
    await keychain.remove(entry);
    marks.remove(entry);
  }

  return {
    async read(entry) {
      // The file comes first, so that whoever chose it never waits for a keychain.
      const inFile = file.read(entry);
      if (inFile !== undefined) return { token: inFile, store: "file" };
      const token = await keychain.read(entry).catch((error) => tolerateNoKeychain(entry, error));
      return token ? { token, store: "keychain" } : undefined;
    },

    async write(entry, token, { store } = {}) {
      checkToken(token);
      if (store === "file") {
        await file.write(entry, token);
        // The file is the way out of a locked keychain, so that cannot fail it. `remove` reports a copy left there.
        await removeFromKeychain(entry).catch(() => {});
        return "file";
      }
      try {
        await writeToKeychain(entry, token);
        return "keychain";
      } catch (error) {
        if (!(error instanceof NoKeychain)) throw error;
        if (store === "keychain") throw keychainError(`is unavailable: ${error.message}`);
        await file.write(entry, token);
        return "file";
      }
    },

    async remove(entry) {
      const wasOnlyInFile = await file.remove(entry) && !marks.has(entry);
      await removeFromKeychain(entry).catch((error) => wasOnlyInFile || tolerateNoKeychain(entry, error));
    },
  };
}
