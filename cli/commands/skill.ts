import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { badInput, systemCode } from "../../core/errors.ts";
import type { InputOf } from "../../core/input/fields.ts";
import { skillName, skillText } from "../../mcp/skill.ts";
import type { SKILL_INSTALL_INPUT } from "../areas/agents.ts";
import type { Invocation } from "../invocation.ts";
import { requireOwner } from "../owner.ts";
import { line } from "../terminal/line.ts";

export function showSkill({ profile, out }: Invocation): void {
  out.show({ text: skillText(profile.name) }, ({ text }) => out.printVerbatim(text));
}

/** Those of the agents that are installed, or Claude Code's when none is. */
function usualFolders(): string[] {
  const homes = [".claude", ".codex"].map((name) => join(homedir(), name));
  const present = homes.filter((home) => existsSync(home));
  return (present.length > 0 ? present : homes.slice(0, 1)).map((home) => join(home, "skills"));
}

function write(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    throw badInput(`${path} cannot be written (${systemCode(error)}).`, "Name another place with --folder.");
  }
}

export function installSkill(
  cli: Invocation,
  { folder, force }: InputOf<typeof SKILL_INSTALL_INPUT>,
): void {
  const { profile, out } = cli;
  // The owner may have written rules of their own into it.
  if (force) requireOwner(cli, "skill install --force");
  const text = skillText(profile.name);
  const paths = (folder ? [folder] : usualFolders()).map((skills) =>
    resolve(skills, skillName(profile.name), "SKILL.md")
  );
  const changed = paths.find((path) => existsSync(path) && readFileSync(path, "utf8") !== text);
  if (changed && !force) throw badInput(`${changed} exists and says something else.`, "Replace it with --force.");
  for (const path of paths) write(path, text);
  out.show(
    { items: paths.map((path) => ({ path })), hasMore: false },
    ({ items }) => out.print(items.map(({ path }) => line`Installed ${path}`)),
  );
}
