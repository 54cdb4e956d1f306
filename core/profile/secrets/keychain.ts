import { MaxError } from "../../errors.ts";

export const SERVICE = "max-cli";

export interface Keychain {
  /** Anything longer would be cut short or refused. */
  longestToken: number;
  read(entry: string): Promise<string | undefined>;
  write(entry: string, token: string): Promise<void>;
  /** Succeeds when there is nothing to remove. */
  remove(entry: string): Promise<void>;
}

/** There is no keychain here at all: the one failure after which a token may go to the file. */
export class NoKeychain extends Error {}

/** Not an authentication error: the token may be fine, and each needless login counts against the account. */
export function keychainError(problem: string): MaxError {
  return new MaxError("configuration_error", `The system keychain (keyring) ${problem}.`, {
    hint: "Unlock it in a desktop session and repeat the command. " +
      "For cron or SSH, keep the token in a private file with --token-store file.",
  });
}

export const lockedError = (): MaxError => keychainError("is locked");

/** A program's own words are left out, since they can echo the token. */
export function failedError(program: string, status: number | null): MaxError {
  return keychainError(`failed: ${program} ended with ${status === null ? "a signal" : `status ${status}`}`);
}
