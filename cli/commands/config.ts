import type { InputOf } from "../../core/input/fields.ts";
import { setSetting, type SettingScope, unsetSetting } from "../../core/profile/settings-edit.ts";
import { BUILT_IN_SETTINGS, readSettingsFile, type Section, SETTING_FIELDS } from "../../core/profile/settings.ts";
import type { SET_INPUT, UNSET_INPUT } from "../areas/policy.ts";
import type { Invocation } from "../invocation.ts";
import { bold, dim, green, type Line, line, truncate } from "../terminal/line.ts";
import { withTilde } from "../terminal/paths.ts";
import { type Column, remarkedTable } from "../terminal/table.ts";

interface SettingRow {
  key: string;
  /** Null when it is unset. */
  value: unknown;
  origin: "profile" | "defaults" | "built-in";
  about: string;
}

function valueText(value: unknown): string {
  return Array.isArray(value) ? value.join(",") || "none" : String(value ?? "unset");
}

/** A list too long for its column stands whole in the place of the explanation. */
function settingLines(rows: readonly SettingRow[], width: number): Line[] {
  const room = width / 5;
  const columns: Column<SettingRow>[] = [
    { title: "SETTING", cell: ({ key }) => key },
    {
      title: "VALUE",
      cell: ({ value, origin }) => truncate(origin === "built-in" ? valueText(value) : bold(valueText(value)), room),
    },
    { title: "FROM", cell: ({ origin }) => origin === "built-in" ? dim(origin) : origin },
  ];
  const remark = ({ value, about }: SettingRow) =>
    valueText(value).length > room ? bold(valueText(value).replaceAll(",", ", ")) : dim(about);
  return remarkedTable(rows, columns, remark, width);
}

export function showConfig({ profile, out }: Invocation, { defaults, bot }: SettingScope): void {
  const file = readSettingsFile(profile.settingsPath);
  const layers = [["profile", defaults ? undefined : file.profiles?.[profile.name]], ["defaults", file.defaults], [
    "built-in",
    BUILT_IN_SETTINGS,
  ]] as const;
  const row = (key: string, about: string, read: (section: Section) => unknown): SettingRow => {
    const [origin = "built-in", section] = layers.find(([, one]) => one && read(one) !== undefined) ?? [];
    return { key, value: section ? read(section) : null, origin, about };
  };
  const own = Object.entries(SETTING_FIELDS).map(([key, { about }]) =>
    row(key, about, (section) => section[key as keyof Section])
  );
  const items = [
    ...own.filter(({ key }) => !bot || key !== "sendsPerHour"),
    row("bot.sendsPerHour", "The bot's hourly limit; unset is none", (section) => section.bot?.sendsPerHour),
  ];
  const shown = {
    profile: profile.name,
    path: profile.settingsPath,
    defaultProfile: file.defaultProfile,
    items,
    hasMore: false,
  };
  out.show(shown, () => {
    out.print(settingLines(items, out.width));
    out.note(`Profile ${profile.name}, in ${withTilde(profile.settingsPath, out)}`);
    if (profile.env.MAX_GATE) out.note("The gate does not use these: it applies its owner's settings.");
  });
}

/** `bot.sendsPerHour` is the same as `--bot sendsPerHour`. */
function locate({ key, defaults, bot }: InputOf<typeof UNSET_INPUT>) {
  return { name: key.replace(/^bot\./, ""), scope: { defaults, bot: bot || key.startsWith("bot.") } };
}

function whose({ profile }: Invocation, key: string, { defaults, bot }: SettingScope): string {
  return key === "defaultProfile"
    ? ""
    : ` for ${defaults ? "every profile" : `profile ${profile.name}`}${bot ? "'s bot" : ""}`;
}

export function setConfig(cli: Invocation, input: InputOf<typeof SET_INPUT>): void {
  const { name, scope } = locate(input);
  const value = setSetting(cli.profile, name, input.value, scope);
  cli.out.show(
    { key: name, value },
    (_, out) => out.print(line`${green("Set")} ${name} to ${bold(valueText(value))}${whose(cli, name, scope)}`),
  );
}

export function unsetConfig(cli: Invocation, input: InputOf<typeof UNSET_INPUT>): void {
  const { name, scope } = locate(input);
  unsetSetting(cli.profile, name, scope);
  cli.out.show(
    { key: name, value: null },
    (_, out) => out.print(line`${green("Unset")} ${name}${whose(cli, name, scope)}`),
  );
}
