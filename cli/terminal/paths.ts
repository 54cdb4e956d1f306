/** Shorter paths for a person to read. A pipe gets them whole, for a script to use. */
import { sep } from "node:path";
import type { Output } from "./output.ts";

/** A text with `~` for the home folder at the start of each path. */
export function withTilde(text: string, { width }: Output): string {
  const home = process.env.HOME;
  return width === Infinity || !home ? text : ` ${text}`.replaceAll(` ${home}${sep}`, ` ~${sep}`).slice(1);
}

/** A file that a command wrote, from the current folder if it lies in there. */
export function writtenPath(path: string, out: Output): string {
  const here = process.cwd() + sep;
  return out.width < Infinity && path.startsWith(here) ? path.slice(here.length) : withTilde(path, out);
}
