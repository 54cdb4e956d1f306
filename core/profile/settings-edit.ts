import { existsSync, realpathSync } from "node:fs";
import { badInput, MaxError } from "../errors.ts";
import { fromWords, isObject } from "../input/check.ts";
import type { Shape } from "../input/fields.ts";
import { ProfileData } from "./data.ts";
import { profileName } from "./name.ts";
import { writePrivateFile } from "./private-files.ts";
import type { Profile } from "./profile.ts";
import {
  BOT_SETTING_FIELDS,
  checkSetting,
  checkSettingsFile,
  readSettingsJson,
  SETTING_FIELDS,
  SETTINGS_VERSION,
} from "./settings.ts";

export interface SettingScope {
  defaults?: boolean;
  bot?: boolean;
}

type Json = Record<string, unknown>;

/** The object that holds a setting, made if it is missing. A profile keeps the spelling that it has in the file. */
function sectionOf(file: Json, profile: Profile, { defaults, bot }: SettingScope): Json {
  const spelling = Object.keys(file.profiles ?? {}).find((name) => name.toLowerCase() === profile.name) ?? profile.name;
  const path = [...defaults ? ["defaults"] : ["profiles", spelling], ...bot ? ["bot"] : []];
  return path.reduce((parent, key) => {
    if (!Object.hasOwn(parent, key)) parent[key] = {};
    if (!isObject(parent[key])) checkSettingsFile(profile.settingsPath, file);
    return parent[key] as Json;
  }, file);
}

/** The state database's write lock keeps two edits from losing one another. */
function editFile(profile: Profile, edit: (file: Json) => void): void {
  const { settingsPath } = profile;
  const data = new ProfileData(profile);
  try {
    data.state.transaction(() => {
      const file = readSettingsJson(settingsPath);
      if (!isObject(file) || (file.version ?? SETTINGS_VERSION) !== SETTINGS_VERSION) {
        checkSettingsFile(settingsPath, file);
      }
      edit(file as Json);
      const text = `${JSON.stringify({ version: SETTINGS_VERSION, ...file as Json }, null, 2)}\n`;
      writePrivateFile(existsSync(settingsPath) ? realpathSync(settingsPath) : settingsPath, text);
    });
  } finally {
    data.close();
  }
}

function settingValue(key: string, typed: string, { bot }: SettingScope): unknown {
  const fields: Shape = bot ? BOT_SETTING_FIELDS : SETTING_FIELDS;
  const field = Object.hasOwn(fields, key) ? fields[key] : undefined;
  const words = field?.list && /^(none|\[\])$/i.test(typed) ? [] : [typed];
  try {
    return checkSetting(bot ? "bot." : "", key, field && fromWords(field, words), fields);
  } catch (error) {
    throw new MaxError("configuration_error", (error as Error).message, {
      hint: "`max config show` lists the settings.",
    });
  }
}

/** Returns the value as it is stored. A file that would still be broken afterwards is left as it is. */
export function setSetting(profile: Profile, key: string, typed: string, scope: SettingScope): unknown {
  const value = key === "defaultProfile" ? profileName(typed) : settingValue(key, typed, scope);
  editFile(profile, (file) => {
    (key === "defaultProfile" ? file : sectionOf(file, profile, scope))[key] = value;
    checkSettingsFile(profile.settingsPath, file);
  });
  return value;
}

/** It also takes a key that is no setting, so that it can repair a file. */
export function unsetSetting(profile: Profile, key: string, scope: SettingScope): void {
  editFile(profile, (file) => {
    const topLevel = Object.hasOwn(file, key) && !["version", "defaults", "profiles"].includes(key);
    const section = topLevel ? file : sectionOf(file, profile, scope);
    if (!Object.hasOwn(section, key) && !Object.hasOwn(SETTING_FIELDS, key) && key !== "defaultProfile") {
      throw badInput(
        `"${key.slice(0, 60)}" is not set there.`,
        "Add --defaults or --bot if it stands in that part of the file.",
      );
    }
    delete section[key];
  });
}
