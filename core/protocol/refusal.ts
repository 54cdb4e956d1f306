/** MAX's error answers as our own errors. Their free text can echo the request, so only machine codes are kept. */
import { type ErrorCode, MaxError } from "../errors.ts";
import { asString, type Fields } from "./values.ts";

type Meaning = readonly [pattern: RegExp, code: ErrorCode, message: string, hint: string];

const LOG_IN = "Log in again with `max session start`.";
const CHECK_APP = "Open the MAX app to see the state of the account.";

const RATE_LIMIT: Meaning = [
  /limit|flood|too\.many/i,
  "rate_limited",
  "MAX says there were too many requests.",
  "Wait before trying again: carrying on can get the account blocked.",
];
const REVOKED: Meaning = [
  /login\.token|FAIL_LOGIN_TOKEN|FAIL_LOGOUT_ALL/,
  "authentication_error",
  "MAX no longer accepts this profile's token.",
  LOG_IN,
];
const BLOCKED: Meaning = [
  /^(login|auth)\.blocked/,
  "authentication_error",
  "MAX has blocked or removed this account.",
  CHECK_APP,
];
const UNEXPLAINED = ["provider_error", "MAX refused the request.", "See whether the MAX app allows it."] as const;

// deno-fmt-ignore
const MEANINGS: readonly Meaning[] = [
  BLOCKED,
  [/^login\.cred|FAIL_WRONG_PASSWORD/, "authentication_error", "This token was not issued to a browser.", LOG_IN],
  [/^password2fa\.wrong/, "authentication_error", "The cloud password is wrong.", "Type it again."],
  [/^track\.not\.found/, "authentication_error", "The login code has expired.", LOG_IN],
  [/unsupported-version/, "provider_error", "MAX no longer accepts this version of its web client.",
    "Update max, or set the version of web.max.ru with `max config set webAppVersion <version>`."],
  [/restricted\.send/, "provider_error", "MAX does not let this account write there.", `Stop sending. ${CHECK_APP}`],
  [/not\.ready/, "provider_error", "MAX is still processing the attachment.", "Try again in a minute."],
  [/^chat\.denied/, "provider_error", "This account may not do that in this chat.",
    "See who runs the chat with `max chats show`."],
  [/^poll\.denied/, "provider_error", "The poll is closed.", "See its result with `max polls show`."],
  [/^poll\.already\.voted/, "provider_error", "This account has already voted.",
    "Take the vote back with `max polls vote --retract`, if the poll allows it."],
  [/^participants\.filter\.out/, "provider_error", "That account does not let itself be added.",
    "Send it the link from `max chats link show`."],
  [/title\.too-long/, "validation_error", "A folder's title holds at most 20 characters.", "Shorten the title."],
  [/not\.found/, "not_found", "MAX knows no such chat, person, message or link.", "Check the id or the link."],
  [/^proto\.state/, "provider_error", "MAX no longer counts this connection as logged in.",
    "Run the command again: it logs in afresh."],
  [/^proto\./, "provider_error", "MAX did not understand the request.",
    "MAX may have changed its protocol. Update max, and run `max doctor --online`."],
  [/unavailable/, "provider_unavailable", "MAX is unavailable.", "Try again later."],
];

export function refusal(answer: Fields, { login = false } = {}): MaxError {
  const second = /[._]/.test(asString(answer.message) ?? "") ? answer.message : undefined;
  const codes = [answer.error, second].map(machineCode).filter((code) => code !== undefined);
  const [meaning, matched] = explain(codes, `${asString(answer.error)} ${asString(answer.message)}`, login);
  const [code, message, hint] = meaning ? [meaning[1], meaning[2], meaning[3]] : UNEXPLAINED;
  // `message` is kept only where we know it for a code: any other may be the user's own word.
  const providerCode = matched ?? machineCode(answer.error);
  return new MaxError(code, message, providerCode === undefined ? { hint } : { hint, providerCode });
}

function explain(codes: string[], wholeText: string, login: boolean): [Meaning?, string?] {
  if (codes.some((code) => RATE_LIMIT[0].test(code))) return [RATE_LIMIT];
  if (REVOKED[0].test(wholeText)) return [REVOKED];
  if (login && codes.includes("user.not.found")) return [BLOCKED];
  for (const code of codes) {
    const meaning = MEANINGS.find(([pattern]) => pattern.test(code));
    if (meaning) return [meaning, code];
  }
  return [];
}

/** Words joined by dots or underscores, with no run of digits that could be an id or a phone. */
function machineCode(value: unknown): string | undefined {
  const text = asString(value) ?? "";
  return text.length <= 80 && /^([a-z][a-z\d._-]*|[A-Z][A-Z_]*)$/.test(text) && !/\d{3}/.test(text) ? text : undefined;
}

/** After such a refusal the socket may stay open, but MAX takes no request on it and sends no push. */
export function endsLogin({ code, details }: MaxError): boolean {
  return code === "authentication_error" || details.providerCode === "proto.state";
}

export function loggedOut(): MaxError {
  return new MaxError("authentication_error", "MAX has ended this session.", { hint: LOG_IN });
}
