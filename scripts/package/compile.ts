/** Makes standalone binaries in binaries/: those named, such as `linux-x64`, or all. */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { DENO_FLAGS } from "../../core/runtime.ts";

const TARGETS: Record<string, string> = {
  "linux-x64": "x86_64-unknown-linux-gnu",
  "linux-arm64": "aarch64-unknown-linux-gnu",
  "macos-x64": "x86_64-apple-darwin",
  "macos-arm64": "aarch64-apple-darwin",
  "windows-x64": "x86_64-pc-windows-msvc",
  "windows-arm64": "aarch64-pc-windows-msvc",
};

const DENO = resolve("node_modules/deno/bin.cjs");
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TARGETS);
const unknown = names.find((name) => !Object.hasOwn(TARGETS, name));
if (unknown) throw new Error(`There is no target ${unknown}. Choose from: ${Object.keys(TARGETS).join(", ")}.`);

const node = (args: string[], cwd?: string) => execFileSync(process.execPath, args, { cwd, stdio: "inherit" });

// Inside the checkout, Deno would embed all of node_modules.
const stage = mkdtempSync(join(tmpdir(), "max-compile-"));
try {
  node(["--import=tsx", "scripts/build.ts", "--standalone", join(stage, "dist")]);
  mkdirSync("binaries", { recursive: true });
  for (const name of names) {
    const output = resolve("binaries", `max-${name}${name.startsWith("windows") ? ".exe" : ""}`);
    const flags = [...DENO_FLAGS, "--quiet", "--no-check", "--include", "dist"];
    node([DENO, "compile", ...flags, "--target", TARGETS[name]!, "--output", output, "dist/max.cjs"], stage);
    console.log(output);
  }
} finally {
  rmSync(stage, { recursive: true });
}
