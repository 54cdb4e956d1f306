/** Getting a token. These go after INIT and need no login. */
import { reading } from "../operation.ts";
import { refusal } from "../refusal.ts";
import { asFields, asNumber, asString, asTime, type Fields, required } from "../values.ts";

export const requestQr = reading({
  opcode: 288,
  summary: "Ask for a QR login link",
  confidence: "measured on JSON",
  source: "max-cli",
  request: (_: void) => ({}),
  answer: (answer) => ({
    link: required(asString(answer.qrLink), "`qrLink`"),
    trackId: required(asString(answer.trackId), "`trackId`"),
    pollMs: asNumber(answer.pollingInterval) ?? 5000,
    ttlMs: asNumber(answer.ttl) ?? (asTime(answer.expiresAt) ?? Date.now() + 120_000) - Date.now(),
  }),
});

export const qrStatus = reading({
  opcode: 289,
  summary: "Ask whether the QR code was scanned",
  confidence: "measured on JSON",
  source: "max-cli",
  request: ({ trackId }: { trackId: string }) => ({ trackId }),
  answer: (answer) => ({ scanned: required(asFields(answer.status ?? {}), "`status`").loginAvailable === true }),
});

export interface PasswordChallenge {
  trackId: string;
  hint?: string;
}

export const finishQr = reading({
  opcode: 291,
  summary: "Take the token of a scanned QR code, or its password challenge",
  confidence: "measured on JSON",
  source: "max-cli",
  request: ({ trackId }: { trackId: string }) => ({ trackId }),
  answer(answer): { token: string } | { challenge: PasswordChallenge } {
    const challenge = asFields(answer.passwordChallenge);
    if (challenge === undefined) return granted(answer);
    return {
      challenge: { trackId: required(asString(challenge.trackId), "`trackId`"), hint: asString(challenge.hint) },
    };
  },
});

export const checkPassword = reading({
  opcode: 115,
  summary: "Answer the challenge with the cloud password",
  confidence: "measured on JSON",
  source: "max-cli",
  request: ({ trackId, password }: { trackId: string; password: string }) => ({ trackId, password }),
  answer: granted,
});

function granted(answer: Fields): { token: string } {
  // Two clients have met a refusal inside a success answer here.
  if (asString(answer.error)) throw refusal(answer);
  const token = asString(asFields(asFields(answer.tokenAttrs)?.LOGIN)?.token) || undefined;
  return { token: required(token, "the token") };
}
