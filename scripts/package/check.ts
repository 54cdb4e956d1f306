/** Installs the package as users do, and tries it on this Node and on each one given as an argument. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { DENO_FLAGS } from "../../core/runtime.ts";
import { libraryExamples } from "../../tests/library/examples.ts";
import { tryDemo } from "./try-demo.ts";

const NODES = [process.execPath, ...process.argv.slice(2).map((path) => resolve(path))];
const { name } = JSON.parse(readFileSync("package.json", "utf8"));
const scratch = mkdtempSync(join(tmpdir(), "max-package-"));

const MISUSES = `
import { openAccount } from "${name}";
const max = await openAccount();
// @ts-expect-error: there is no such action
await max.call("chats.delete");
// @ts-expect-error: the text is missing its chat
await max.call("messages.send", { text: "hi" });
// @ts-expect-error: ids are strings
const id: number = (await max.call("chats.list")).items[0].id;
`;

function node(args: string[], cwd = ".", env = process.env): string {
  return execFileSync(process.execPath, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

const npm = (args: string[], cwd?: string) => node([process.env.npm_execpath!, "--loglevel=error", ...args], cwd);

function pack(): string {
  const [{ filename, files }] = JSON.parse(npm(["pack", "--json", "--pack-destination", scratch]));
  const others = files.map(({ path }: { path: string }) => path)
    .filter((path: string) => !/^(dist\/[^/]+\.(cjs|cts|txt)|package\.json|LICENSE|README(\.ru)?\.md)$/.test(path));
  assert.deepEqual(others, []);
  assert.doesNotMatch(readFileSync("dist/LICENSES.txt", "utf8"), /GPL/);
  return join(scratch, filename);
}

function checkTypes(project: string): void {
  const files = [...libraryExamples(), MISUSES].map((source, index) => {
    writeFileSync(join(project, `${index}.mts`), source);
    return `${index}.mts`;
  });
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  execFileSync(process.execPath, [resolve("node_modules/typescript/bin/tsc"), ...flags, ...files], {
    cwd: project,
    stdio: "inherit",
  });
}

async function checkInstall(label: string, source: string): Promise<void> {
  const project = join(scratch, label);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), "{}");
  npm(["install", "--prefer-offline", "--no-audit", "--no-fund", source], project);
  assert.match(npm(["exec", "--no", "--", "max", "--version"], project), /^\d+\.\d+\.\d+/);
  checkTypes(project);
  for (const runtime of NODES) await tryDemo(runtime, join(project, "node_modules", name, "dist", "max.cjs"));
  console.log(`Installed from ${label}: the demo, MCP, speech and the types work.`);
}

/** Deno itself stands in for its runtime, which would be a download. That proves the embedding; it does not run. */
async function checkCompile(): Promise<void> {
  const system = { darwin: "macos", win32: "windows" }[process.platform as string] ?? "linux";
  const DENORT_BIN = node(["node_modules/deno/bin.cjs", "eval", "console.log(Deno.execPath())"]).trim();
  const output = node(["--import=tsx", "scripts/package/compile.ts", `${system}-${process.arch}`], ".", {
    ...process.env,
    DENORT_BIN,
  }).trim();
  const binary = readFileSync(output);
  rmSync(output);
  const build = join(scratch, "standalone");
  node(["--import=tsx", "scripts/build.ts", "--standalone", build]);
  assert.deepEqual(readdirSync(build).filter((file) => !binary.includes(`"${file}"`)), []);
  assert.ok(binary.includes(readFileSync("node_modules/sherpa-onnx/sherpa-onnx-wasm-nodejs.wasm")));
  await tryDemo(DENORT_BIN, "run", ...DENO_FLAGS, join(build, "max.cjs"));
  console.log("Compiled: every file of the standalone build is embedded, and that build works under Deno.");
}

try {
  await checkInstall("tarball", pack());
  await checkInstall("git", `git+${pathToFileURL(".")}`);
  await checkCompile();
} finally {
  rmSync(scratch, { recursive: true, maxRetries: 10 });
}
