/** Makes a fresh clone runnable with nothing but Node: installs what is missing, and builds what is stale. */
import { execSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const SOURCES = ["bot", "cli", "core", "demo", "mcp", "scripts", "mod.ts", "package.json"];

const run = (command) => execSync(command, { stdio: ["ignore", 2, 2] });
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function lastChange(path) {
  const inside = statSync(path).isDirectory() ? readdirSync(path).map((name) => lastChange(join(path, name))) : [];
  return Math.max(changedAt(path), ...inside);
}

if (!existsSync("node_modules/tsx")) {
  // Skips `prepare`, whose declarations only the package needs. Deno's own script puts its program in place.
  run("npm ci --include=dev --ignore-scripts --no-audit --no-fund");
  run("npm rebuild --silent deno");
}
if (Math.max(...SOURCES.filter(existsSync).map(lastChange)) > changedAt("dist/max.cjs")) run("npm run --silent build");
