import { readFileSync } from "node:fs";
import { MaxError, systemCode } from "../errors.ts";
import { checkValue, isObject } from "../input/check.ts";
import type { InputOf, Shape } from "../input/fields.ts";
import { jsonFault } from "../input/json-fault.ts";
import { WEB_APP_VERSION } from "../protocol/web-client.ts";
import { nearestWord } from "../text/names.ts";
import { profileName } from "./name.ts";

export const WORDS = [
  "send",
  "edit",
  "forward",
  "delete",
  "pin",
  "reaction",
  "read",
  "groups",
  "folders",
  "contacts",
  "profile",
  "sessions",
] as const;
export const TOOL_GROUPS = ["contacts", "polls", "groups", "profile"] as const;
export const SETTINGS_VERSION = 1;

/** No field takes free text, so the file has no place for a token, a phone number or a chat id. */
export const SETTING_FIELDS = {
  readOnly: { kind: "flag", about: "Refuse every write" },
  allow: { kind: "choice", list: true, choices: WORDS, about: "The only kinds of write allowed; unset allows all" },
  sendsPerHour: { kind: "integer", min: 0, max: 1_000_000, about: "Most messages in any hour" },
  moderationPerHour: { kind: "integer", min: 0, max: 1_000_000, about: "Most moderation acts in any hour" },
  confirm: { kind: "flag", about: "Each write waits for `max approvals`" },
  mcpTools: { kind: "choice", list: true, choices: TOOL_GROUPS, about: "Groups of writing tools that MCP offers" },
  maskCodes: { kind: "flag", about: "Hide one-time codes from agents" },
  keepDeleted: { kind: "flag", about: "Keep what others delete, marked as deleted" },
  serve: { kind: "flag", about: "Share one connection through a background server" },
  requestsPerMinute: { kind: "integer", min: 1, max: 1_000_000, about: "Pace after a burst of 30; unset is 20" },
  limit: { kind: "integer", min: 1, max: 1_000_000, about: "Items in a list without --limit" },
  timeoutMs: { kind: "integer", min: 1, max: 3_600_000, about: "Time allowed for one request" },
  record: { kind: "flag", about: "Record every run, not only failed ones" },
  keepRunsForDays: { kind: "integer", min: 0, max: 3650, about: "How long records of runs are kept" },
  transcribeModel: { kind: "choice", choices: ["gigaam-v3", "gigaam-v3-ctc", "parakeet-v3"], about: "Speech model" },
  webAppVersion: { kind: "text", about: "Version of the web client to present, such as 26.11.9" },
} as const satisfies Shape;

export const BOT_SETTING_FIELDS = { sendsPerHour: SETTING_FIELDS.sendsPerHour } as const satisfies Shape;

type Chosen = InputOf<typeof SETTING_FIELDS>;
export type Section = Chosen & { bot?: InputOf<typeof BOT_SETTING_FIELDS> };

/** `requestsPerMinute` stays unset here, because a loopback endpoint is unpaced unless it is set. */
export type Settings = Chosen & Required<Omit<Chosen, "allow" | "requestsPerMinute">>;

export interface SettingsFile {
  version?: number;
  defaultProfile?: string;
  defaults?: Section;
  profiles?: Record<string, Section>;
}

export const BUILT_IN_SETTINGS: Settings = {
  readOnly: false,
  sendsPerHour: 30,
  moderationPerHour: 100,
  confirm: false,
  mcpTools: [],
  maskCodes: true,
  keepDeleted: false,
  serve: true,
  limit: 20,
  timeoutMs: 15_000,
  record: false,
  keepRunsForDays: 30,
  transcribeModel: "gigaam-v3",
  webAppVersion: WEB_APP_VERSION,
};

function entriesOf(label: string, value: unknown): [string, unknown][] {
  if (isObject(value)) return Object.entries(value);
  throw new Error(`${label} must be an object.`);
}

function unknownKey(prefix: string, key: string, known: string[]): Error {
  const meant = nearestWord(key, known);
  return new Error(`${prefix}${key} is not a setting.${meant ? ` Did you mean ${meant}?` : ""}`);
}

export function checkSetting(prefix: string, key: string, value: unknown, fields: Shape): unknown {
  if (!Object.hasOwn(fields, key)) throw unknownKey(prefix, key, Object.keys(fields));
  const checked = checkValue(prefix + key, fields[key]!, value);
  if (key === "webAppVersion" && !/^\d{1,3}(\.\d{1,3}){2}$/.test(String(checked))) {
    throw new Error(`${prefix}${key} must look like 26.11.9.`);
  }
  return checked;
}

function checkSection(label: string, section: unknown, fields: Shape = SETTING_FIELDS): Section {
  return Object.fromEntries(
    entriesOf(label, section).map(([key, value]) => [
      key,
      key === "bot" && fields === SETTING_FIELDS
        ? checkSection(`${label}.bot`, value, BOT_SETTING_FIELDS)
        : checkSetting(`${label}.`, key, value, fields),
    ]),
  );
}

function checkProfiles(value: unknown): Record<string, Section> {
  const profiles: Record<string, Section> = Object.create(null);
  for (const [typed, section] of entriesOf("profiles", value)) {
    const name = profileName(typed);
    if (profiles[name]) throw new Error(`profiles.${name} is there twice: names ignore case.`);
    profiles[name] = checkSection(`profiles.${typed}`, section);
  }
  return profiles;
}

function checkFile(json: unknown): SettingsFile {
  const file: SettingsFile = {};
  for (const [key, value] of entriesOf("The file", json)) {
    if (key === "defaults") file.defaults = checkSection(key, value);
    else if (key === "profiles") file.profiles = checkProfiles(value);
    else if (key === "defaultProfile") {
      file.defaultProfile = profileName(String(checkValue(key, { kind: "text", about: key }, value)));
    } else if (key !== "version") throw unknownKey("", key, ["defaultProfile", "defaults", "profiles"]);
    else if (value !== SETTINGS_VERSION) {
      throw new Error(`version must be ${SETTINGS_VERSION}; a higher one needs a newer max.`);
    }
  }
  return file;
}

function brokenFile(path: string, problem: string): MaxError {
  return new MaxError("configuration_error", `The settings in ${path} cannot be used: ${problem}`, {
    hint: "Correct the file; `max config unset <key>` removes a wrong key. Nothing is sent until then.",
  });
}

/** The file's JSON before any check. Only a missing file counts as empty: an unreadable one may hold limits. */
export function readSettingsJson(path: string): unknown {
  let text = "";
  try {
    return JSON.parse(text = new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    const code = systemCode(error);
    if (code === "ENOENT") return {};
    if (code) throw brokenFile(path, `it cannot be read (${code}).`);
    throw brokenFile(path, `it is ${jsonFault(text, error)}`);
  }
}

export function checkSettingsFile(path: string, json: unknown): SettingsFile {
  try {
    return checkFile(json);
  } catch (error) {
    throw brokenFile(path, (error as Error).message);
  }
}

export function readSettingsFile(path: string): SettingsFile {
  return checkSettingsFile(path, readSettingsJson(path));
}

/** Checks that key alone, so that `config unset` and `doctor` can start on a file with another fault. */
export function readDefaultProfile(path: string): string | undefined {
  const { defaultProfile } = (readSettingsJson(path) ?? {}) as { defaultProfile?: unknown };
  return defaultProfile === undefined ? undefined : checkSettingsFile(path, { defaultProfile }).defaultProfile;
}

/** A bot shares its profile's settings, apart from the hourly limit: it has none unless its own is set. */
export function settingsOf(file: SettingsFile, name: string, kind: "account" | "bot"): Settings {
  const { bot: defaultBot, ...defaults } = file.defaults ?? {};
  const { bot: ownBot, ...own } = file.profiles?.[name] ?? {};
  const bot = kind === "bot" ? { sendsPerHour: Infinity, ...defaultBot, ...ownBot } : {};
  return { ...BUILT_IN_SETTINGS, ...defaults, ...own, ...bot };
}
