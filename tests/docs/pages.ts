/** The manual, and the `max` commands that it shows. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../support/sandbox.ts";

const CODE_BLOCK = /^```(\w*).*\n([^]*?)^```$/gm;
const SHELLS = ["", "sh", "bash", "powershell"];
/** From `max` to the pipe, redirection, comment or bracket that ends its words. */
const COMMAND = /(?:^|\$\(|\| |\bdo |<image> ) *max ((?:"[^"\n]*"|'[^'\n]*'|<[a-z -]+>|[^|#;>)\\"'\n])+)/gm;

export const PAGES = ["", "docs/"].flatMap((folder) =>
  readdirSync(join(ROOT, folder)).filter((name) => name.endsWith(".md")).map((name) => folder + name)
);

function textOf(page: string): string {
  return readFileSync(join(ROOT, page), "utf8").replaceAll("\r\n", "\n");
}

export function proseOf(page: string): string {
  return textOf(page).replace(CODE_BLOCK, "");
}

function commandsIn(script: string): string[] {
  return [...script.matchAll(COMMAND)].map(([, words]) => words!.trim());
}

/** The commands of each code block, without the word `max`. A reader runs those of one block in order. */
export function blocksOf(page: string): string[][] {
  return [...textOf(page).matchAll(CODE_BLOCK)].filter(([, language]) => SHELLS.includes(language!))
    .map(([, , script]) => commandsIn(script!)).filter((commands) => commands.length > 0);
}

/** The commands that sentences and tables name. They may leave arguments out. */
export function mentionsOf(page: string): string[] {
  return [...proseOf(page).matchAll(/(`+)(.+?)\1/gs)].flatMap(([, , code]) => commandsIn(code!.replaceAll("\n", " ")));
}
