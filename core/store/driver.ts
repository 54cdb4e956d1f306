/** `node:sqlite` where it has FTS5, and otherwise a package with the same interface. */
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { DatabaseSync } from "node:sqlite";

const PACKAGE = "@photostructure/sqlite";

/** Node's own SQLite has FTS5 from 22.16 and 24. */
export function hasBuiltInDriver(): boolean {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  return "deno" in process.versions || major >= 24 || (major === 22 && minor >= 16);
}

export function loadDriver(): typeof DatabaseSync {
  const require = createRequire(import.meta.filename!);
  if (!hasBuiltInDriver()) return loadPrebuilt(require) ?? require(PACKAGE).DatabaseSync;
  // Loading it announces an experiment on stderr, which belongs to our user.
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return require("node:sqlite").DatabaseSync;
  } finally {
    process.emitWarning = emitWarning;
  }
}

/** The package takes ten times as long to find its addon as the addon takes to load. Its version is pinned. */
function loadPrebuilt(require: NodeJS.Require): typeof DatabaseSync | undefined {
  const addon = join(PACKAGE, "prebuilds", `${process.platform}-${process.arch}`, "@photostructure+sqlite.glibc.node");
  const folder = require.resolve.paths(PACKAGE)?.find((one) => existsSync(join(one, addon)));
  if (folder === undefined || existsSync("/etc/alpine-release")) return undefined;
  try {
    const module = { exports: {} as { DatabaseSync?: typeof DatabaseSync } };
    process.dlopen(module, join(folder, addon));
    return module.exports.DatabaseSync;
  } catch {
    // Built for another C library: the package knows which one fits.
    return undefined;
  }
}

/**
 * Await it between closing a database and moving or removing its file. The package lets go of a file only when its
 * statements have been collected.
 */
export async function closedFilesReleased(): Promise<void> {
  if (hasBuiltInDriver()) return;
  await (await import("../garbage.ts")).collectGarbage();
  await new Promise((resolve) => setImmediate(resolve));
}
