/**
 * Builds dist/: one CommonJS file for each part that loads on demand, which starts faster than ES modules do.
 * The speech engine holds code under the GPL, so the package leaves it to npm. A binary has to carry it:
 * `--standalone <folder>` builds into that folder, with the engine.
 */
import { build, type OutputFile, transform } from "esbuild";
import { copyFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { VERSION } from "../core/runtime.ts";
import { bundledLicences } from "./package/licences.ts";

const ENGINE = "node_modules/sherpa-onnx/sherpa-onnx-wasm-nodejs.wasm";

const { standalone } = parseArgs({ options: { standalone: { type: "string" } } }).values;
const outdir = standalone ?? "dist";

/** esbuild's own conversion puts two getters before every export. No chunk reassigns one, so plain values will do. */
function withPlainExports(chunk: string): string {
  const pairs = (names: string) => names.replaceAll(" as ", ": ");
  return chunk
    .replace(
      /^import (\{[^}]*\}) from ("\.[^"]+");$/gm,
      (_, names, from) => `const ${pairs(names)} = require(${from});`,
    )
    .replace(/^export (\{[^}]*\});$/m, (_, names) => `module.exports = ${names.replace(/(\S+) as (\w+)/g, "$2: $1")};`);
}

async function toCommonJs({ path, text }: OutputFile): Promise<[name: string, code: string]> {
  const { code } = await transform(withPlainExports(text), {
    format: "cjs",
    platform: "node",
    target: "node20",
    minifyWhitespace: true,
    minifySyntax: true,
    supported: { "dynamic-import": false },
    define: { "import.meta.filename": "__filename" },
  });
  return [basename(path), `"use strict";${code}`];
}

/** Moves the chunks that every command loads into one file, which is read sooner. Each still runs when first required. */
function gather(files: Map<string, string>, entry: string): void {
  const CHUNK = /require\("\.\/(chunk-\w+\.cjs)"\)/g;
  const common = new Set([...files.get(entry)!.matchAll(CHUNK)].map(([, name]) => name!));
  for (const [name, code] of files) {
    files.set(
      name,
      code.replace(CHUNK, (call, chunk) => common.has(chunk) ? `require("./common.cjs")("${chunk}")` : call),
    );
  }
  const chunks = [...common].map((name) => `"${name}":function(module){${files.get(name)}}`);
  for (const name of common) files.delete(name);
  files.set(
    "common.cjs",
    `const chunks={${chunks.join(",\n")}},loaded={};
module.exports=(name)=>{if(!loaded[name])chunks[name](loaded[name]={});return loaded[name].exports};`,
  );
}

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
if (version !== VERSION) throw new Error(`package.json is at ${version}, but core/runtime.ts at ${VERSION}.`);

// esbuild splits only ES modules, so each chunk is converted afterwards.
const { outputFiles, metafile } = await build({
  entryPoints: { "entry-main": "cli/main.ts", "entry-mod": "mod.ts" },
  entryNames: "[name]-[hash]",
  outdir,
  outExtension: { ".js": ".cjs" },
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // The first two are ws's native helpers, which it does without.
  external: ["bufferutil", "utf-8-validate", ...standalone ? [] : ["sherpa-onnx"]],
  alias: { "@modelcontextprotocol/server/_shims": "./mcp/sdk-shims.ts" },
  metafile: true,
  write: false,
});
rmSync(outdir, { recursive: true, force: true, maxRetries: 5 });
mkdirSync(outdir);
if (standalone) copyFileSync(ENGINE, join(outdir, basename(ENGINE)));
writeFileSync(join(outdir, "LICENSES.txt"), bundledLicences(metafile));
const files = new Map(await Promise.all(outputFiles.map(toCommonJs)));
const entry = (name: string) => [...files.keys()].find((file) => file.startsWith(`entry-${name}-`))!;
gather(files, entry("main"));
// Deno tells versions of a long file apart by path and length alone, and would run old bytecode after an upgrade.
const buildHash = /-(\w+)\.cjs$/.exec(entry("main"))![1];
const stamped = (text: string) => text.replace(/(-[A-Z2-7]{8}|\bcommon)\.cjs/g, `$1-${buildHash}.cjs`);
await Promise.all([...files].map(async ([name, long]) => {
  // Node shows the whole line on which it crashed.
  const { code } = await transform(stamped(long), { minifyWhitespace: true, lineLimit: 200 });
  writeFileSync(join(outdir, stamped(name)), code);
}));
renameSync(join(outdir, stamped(entry("mod"))), join(outdir, "mod.cjs"));
const launcher = readFileSync("scripts/package/launcher.cjs", "utf8").replaceAll("main.cjs", stamped(entry("main")));
writeFileSync(join(outdir, "max.cjs"), launcher, { mode: 0o755 });
