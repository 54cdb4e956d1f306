/** The one road to a logged-in connection: the pause after a refusal, the pace, the device id and the risk notice. */
import { createHash, randomUUID } from "node:crypto";
import { toMaxError } from "../errors.ts";
import type { ProfileData } from "../profile/data.ts";
import { Connection, type ConnectionOptions } from "../protocol/connection.ts";
import type { Login, Resume } from "../protocol/operations/session.ts";
import type { Asking } from "./asking.ts";
import { LoginPause } from "./login-pause.ts";
import { awaitTurn } from "./pace.ts";

const TERMS_NOTICE = "MAX's terms (of 2026-09-09, clause 4.3.7) do not allow automation without its consent, " +
  "so this account may be restricted for using max.";

/** Says it once in a profile's life. */
export function tellTerms({ profile, facts }: ProfileData, notice: (text: string) => void): void {
  if (profile.isDemo || facts.get("terms notice")) return;
  notice(TERMS_NOTICE);
  facts.set("terms notice", true);
}

/** Made once and kept. A token from the environment has its own: MAX may close one of two sockets that share an id. */
export function deviceIdOf({ facts }: ProfileData, { ownToken = true } = {}): string {
  const fact = ownToken ? "device" : "device of MAX_TOKEN";
  return facts.get<string>(fact) ?? facts.update<string>(fact, (held) => held ?? randomUUID());
}

export function adoptDeviceId({ facts }: ProfileData, deviceId: string): void {
  facts.set("device", deviceId);
}

export interface Credentials {
  url: string;
  token: string;
  deviceId: string;
  resume?: Resume;
  /** The owner has just offered this token, so it is tried even if it was refused before. */
  offered?: boolean;
}

export type Listeners = Pick<ConnectionOptions, "onEvent" | "onClose">;

/** The caller holds the profile's lock, and closes the connection. Nothing of the answer is stored here. */
export async function logIn(
  data: ProfileData,
  { url, token, deviceId, resume, offered }: Credentials,
  call: Asking,
  { onEvent, onClose }: Listeners = {},
): Promise<{ connection: Connection; login: Login }> {
  const { signal, settings: { webAppVersion: appVersion, timeoutMs } } = call;
  // Salted and cut short, it says nothing about the token.
  const attempt = createHash("sha256").update([deviceId, appVersion, token].join()).digest("base64url").slice(0, 5);
  const pause = new LoginPause(data.facts, offered ? undefined : attempt);
  const { refusal } = pause;
  if (refusal) throw refusal;
  if (data.accountId !== undefined) await awaitTurn(data, data.accountId, call);

  let trace = call.trace;
  let connection: Connection | undefined;
  let loggedIn = false;
  try {
    connection = await Connection.open({
      ...{ url, deviceId, appVersion, timeoutMs, signal, onEvent },
      trace: (entry) => trace?.(entry),
      onClose: (reason) =>
        loggedIn && onClose?.(reason.code === "authentication_error" ? pause.record(reason) : reason),
    });
    const login = await connection.login({ token, resume }, signal);
    loggedIn = true;
    pause.clear();
    if (call.notice) tellTerms(data, call.notice);
    if (connection.outdated) {
      call.notice?.(`MAX calls version ${appVersion} of its web client outdated. Update max, or set webAppVersion.`);
    }
    return { connection, login };
  } catch (error) {
    connection?.close();
    throw pause.record(toMaxError(error));
  } finally {
    trace = undefined;
  }
}
