import { type ErrorCode, MaxError, systemCode } from "../../core/errors.ts";
import { isObject } from "./json.ts";

export function unreachable(error: unknown): MaxError {
  const code = systemCode(error) ?? "no code";
  const certificate = /CERT|SIGNATURE|ISSUER/.test(code);
  return new MaxError("network_error", `The connection to the Bot API failed (${code}).`, {
    hint: certificate
      ? "Its certificate is not trusted. Check the clock, and whether a proxy or antivirus replaces certificates."
      : "Check the network and try again.",
  });
}

export function tooSlow(timeoutMs: number): MaxError {
  return new MaxError("timeout", `The Bot API did not answer within ${timeoutMs / 1000} s.`, {
    hint: "Try again, or raise the setting timeoutMs.",
  });
}

export function changedAnswer(what: string): MaxError {
  return new MaxError("invalid_response", `The Bot API's answer is not of the expected shape: ${what}.`, {
    hint: "The API may have changed. Upgrade max, or report this with `max doctor report create`.",
  });
}

export function lostAnswer(cause: MaxError): MaxError {
  return new MaxError("outcome_unknown", `${cause.message} The request had left, so it may have been carried out.`, {
    hint:
      "It was not repeated, since MAX cannot tell a repeat from a new request. Look at the chat before trying again.",
  });
}

type Meaning = [code: ErrorCode, message: string, hint: string];

const ADMIN_HINT = "Check that the bot is in the chat, and an admin there with the right that this needs.";

const BY_CODE: Record<string, Meaning> = {
  "attachment.not.ready": [
    "provider_error",
    "MAX has not finished processing the attachment, so nothing was sent",
    "Try again later.",
  ],
  "dialog.not.found": ["not_found", "The bot has no dialog with this person", "They must start the bot first."],
  "error.dialog.suspended": ["provider_error", "This person has stopped the bot", "They must start it again."],
  "method.not.found": [
    "provider_error",
    "The Bot API no longer has this operation",
    "Upgrade max, or use the MAX app.",
  ],
  "add.participant.privacy": [
    "provider_error",
    "Not everyone lets themselves be added",
    "Send them the chat's link. The others may have been added.",
  ],
  "add.participant.not.found": [
    "provider_error",
    "MAX does not know everyone who was named",
    "Check the ids. The others may have been added.",
  ],
  "chat.not.found": [
    "not_found",
    "The bot knows no such chat",
    "A person's id is not their dialog's id: write it as user:<id>. `max bot chats list` shows the known chats.",
  ],
};

const BY_STATUS: Record<number, Meaning> = {
  200: ["provider_error", "MAX declined the request", ADMIN_HINT],
  400: ["provider_error", "MAX found the request invalid", "Check the text's markup, the attachments and the ids."],
  401: ["authentication_error", "MAX does not accept the bot's token", "Run `max bot auth set`, or fix MAX_BOT_TOKEN."],
  403: ["provider_error", "MAX does not let the bot do this", ADMIN_HINT],
  404: ["not_found", "MAX has no such thing, or the bot cannot see it", "Check the id."],
  405: [
    "provider_error",
    "MAX does not allow this now",
    "Updates cannot be polled while a webhook is set: see `max bot webhooks list`.",
  ],
  429: ["rate_limited", "MAX says that the bot makes too many requests", "Wait, then try again."],
};

/** MAX's free text can hold ids and echo the request, so only a machine code is taken from a refusal. */
function providerCodeOf(answer: unknown): string | undefined {
  if (!isObject(answer)) return undefined;
  const { code, message, failed_user_details: failed } = answer;
  if (typeof message === "string" && message.includes("error.dialog.suspended")) return "error.dialog.suspended";
  const given = code ?? (Array.isArray(failed) ? failed[0]?.error_code : undefined);
  return typeof given === "string" && /^[a-z]+([._-][a-z]+){1,7}$/.test(given) ? given : undefined;
}

export function refusal(status: number, answer: unknown): MaxError {
  const providerCode = providerCodeOf(answer);
  const fallback: Meaning = status >= 500
    ? ["provider_unavailable", "The Bot API is unavailable", "Try again later."]
    : ["provider_error", "MAX refused the request", "Check the arguments, and any proxy in between."];
  const [code, message, hint] = BY_CODE[providerCode ?? ""] ?? BY_STATUS[status] ?? fallback;
  const reason = providerCode ?? (status === 200 ? "success: false" : `HTTP ${status}`);
  return new MaxError(code, `${message} (${reason}).`, { hint, providerCode });
}
