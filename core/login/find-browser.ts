import { readFileSync, realpathSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, delimiter, join, resolve } from "node:path";
import { MaxError } from "../errors.ts";
import type { Environment } from "../profile/environment.ts";

export interface Browser {
  path: string;
  /** Where a temporary profile is the same folder for the browser as for us. */
  temporaryFolder: string;
}

const LINUX_NAMES = [
  "google-chrome",
  "google-chrome-stable",
  "chromium",
  "chromium-browser",
  "microsoft-edge",
  "brave-browser",
  "brave",
];
const MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser"];
const WINDOWS_PROGRAMS = [
  "Google/Chrome/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
  "BraveSoftware/Brave-Browser/Application/brave.exe",
];
const LARGEST_WRAPPER_SCRIPT = 16_384;

function onPath(name: string, env: Environment): string[] {
  if (name !== basename(name)) return [resolve(name)];
  return (env.PATH ?? "").split(delimiter).filter(Boolean).map((folder) => join(folder, name));
}

function usualPlaces(env: Environment): string[] {
  if (process.platform === "darwin") {
    const folders = ["/Applications", join(homedir(), "Applications")];
    return MAC_APPS.flatMap((app) => folders.map((folder) => join(folder, `${app}.app/Contents/MacOS`, app)));
  }
  if (process.platform === "win32") {
    const folders = [env.ProgramFiles, env["ProgramFiles(x86)"], env.LOCALAPPDATA];
    return WINDOWS_PROGRAMS.flatMap((program) => folders.flatMap((folder) => folder ? [join(folder, program)] : []));
  }
  return LINUX_NAMES.flatMap((name) => onPath(name, env));
}

/** A snap is a link to the `snap` program, or a script that runs such a link, as on Ubuntu. */
function snapName(path: string): string | undefined {
  if (basename(realpathSync(path)) === "snap") return basename(path);
  if (statSync(path).size > LARGEST_WRAPPER_SCRIPT) return undefined;
  return /\/snap\/bin\/([\w-]+)/.exec(readFileSync(path, "utf8"))?.[1];
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function findBrowser(env: Environment): Browser {
  const path = (env.MAX_BROWSER ? onPath(env.MAX_BROWSER, env) : usualPlaces(env)).find(isFile);
  if (path === undefined) {
    const problem = env.MAX_BROWSER ? "MAX_BROWSER names no program." : "Found no Chrome, Chromium, Edge or Brave.";
    throw new MaxError("configuration_error", problem, {
      hint: "Set MAX_BROWSER to the path of such a browser, or log in without one: `max session start qr`.",
    });
  }
  // A snap has a /tmp of its own, where the logged-in profile would stay out of our reach.
  const snap = snapName(path);
  const temporaryFolder = snap ? join(env.HOME ?? homedir(), "snap", snap, "common") : env.TMPDIR ?? tmpdir();
  return { path, temporaryFolder };
}
