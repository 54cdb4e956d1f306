import { badInput } from "../errors.ts";
import { asFields, asList, asNumber, asString, present } from "./values.ts";

export interface Limits {
  textLength: number;
  titleLength: number;
  descriptionLength: number;
  editSeconds: number;
  fileBytes: number;
  refusedExtensions: string[];
  voiceSeconds: number;
}

/** From a capture of 2025. What LOGIN says wins. */
export const DEFAULT_LIMITS: Limits = {
  textLength: 4000,
  titleLength: 200,
  descriptionLength: 400,
  editSeconds: 604_800,
  fileBytes: 4_294_967_296,
  refusedExtensions: ["exe"],
  voiceSeconds: 3600,
};

/** What `config` says in a LOGIN answer or a push. Both may be partial, so merge it over what is held. */
export interface ServerConfig {
  hash?: string;
  limits: Partial<Limits>;
  /** `mutedUntil` by chat id. */
  mutes: Record<string, number>;
}

export function readConfig(value: unknown): ServerConfig {
  const config = asFields(value) ?? {};
  const server = asFields(config.server) ?? {};
  const mutes: Record<string, number> = {};
  for (const [chatId, settings] of Object.entries(asFields(config.chats) ?? {})) {
    const until = asNumber(asFields(settings)?.dontDisturbUntil);
    if (until !== undefined) mutes[chatId] = until;
  }
  const limits = present({
    textLength: asNumber(server["max-msg-length"]),
    titleLength: asNumber(server["max-theme-length"]),
    descriptionLength: asNumber(server["max-description-length"]),
    editSeconds: asNumber(server["edit-timeout"]),
    fileBytes: asNumber(server["file-upload-max-size"]),
    refusedExtensions: asList(server["file-upload-unsupported-types"], asString),
    voiceSeconds: asNumber(server["max-audio-length"]),
  });
  return { hash: asString(config.hash), limits, mutes };
}

export function checkLength(what: string, text: string | undefined, most: number, hint = "Shorten it."): void {
  if (text === undefined || text.length <= most) return;
  throw badInput(`The ${what} has ${text.length} characters, and MAX takes ${most}.`, hint);
}
