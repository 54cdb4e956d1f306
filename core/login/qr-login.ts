import { MaxError, toMaxError } from "../errors.ts";
import type { Connection } from "../protocol/connection.ts";
import { sleep } from "../waiting.ts";
import {
  checkPassword,
  finishQr,
  type PasswordChallenge,
  qrStatus,
  requestQr,
} from "../protocol/operations/sign-in.ts";

export interface PasswordRequest {
  /** The reminder that the owner wrote, as MAX sent it. */
  hint?: string;
  wasWrong: boolean;
}

export interface QrLoginOptions {
  /** A greeted connection that has not logged in. */
  connect(): Promise<Connection>;
  show(link: string): void | Promise<void>;
  /** Undefined when there is nobody left to ask. */
  askPassword(request: PasswordRequest): Promise<string | undefined>;
  signal: AbortSignal;
}

/** MAX's own limit is unknown, and reaching it may lock the account's logins. */
const PASSWORD_TRIES = 3;
const SHORTEST_POLL_MS = 20;
const LONGEST_POLL_MS = 15_000;

const refusedAs = (error: unknown, code: string): boolean => toMaxError(error).details.providerCode === code;

function expired(): MaxError {
  return new MaxError("timeout", "The QR code expired before the login was finished.", {
    hint: "Repeat the command for a new code, with the MAX app open on your phone.",
  });
}

/** Gets a token by a code that the owner scans in the MAX app, and by their cloud password if they have one. */
export async function loginByQr({ connect, show, askPassword, signal }: QrLoginOptions): Promise<string> {
  let connection = await connect();

  async function awaitScan(): Promise<string> {
    const { link, trackId, pollMs, ttlMs } = await connection.read(requestQr, undefined, { signal });
    const expiresAt = performance.now() + ttlMs;
    await show(link);
    do {
      await sleep(Math.min(Math.max(pollMs, SHORTEST_POLL_MS), LONGEST_POLL_MS), signal);
      if ((await connection.read(qrStatus, { trackId }, { signal })).scanned) return trackId;
    } while (performance.now() < expiresAt);
    throw expired();
  }

  async function answerChallenge({ trackId, hint }: PasswordChallenge): Promise<string> {
    let wasWrong = false;
    for (let tries = 0; tries < PASSWORD_TRIES; tries++) {
      const password = await askPassword({ hint, wasWrong });
      if (password === undefined) break;
      // MAX closes a silent socket, and finding a password takes time. It will say if the challenge died too.
      if (!connection.isOpen) connection = await connect();
      try {
        return (await connection.read(checkPassword, { trackId, password }, { signal })).token;
      } catch (error) {
        if (!refusedAs(error, "password2fa.wrong")) throw error;
        wasWrong = true;
      }
    }
    throw new MaxError(
      "authentication_error",
      wasWrong ? "The cloud password was wrong." : "This account has a cloud password, and none was given.",
      { hint: "Repeat the command in a terminal, or pipe the password to it." },
    );
  }

  try {
    const outcome = await connection.read(finishQr, { trackId: await awaitScan() }, { signal });
    return "token" in outcome ? outcome.token : await answerChallenge(outcome.challenge);
  } catch (error) {
    throw refusedAs(error, "track.not.found") ? expired() : error;
  } finally {
    connection.close();
  }
}
