/**
 * Builds dist/: one CommonJS file for each part that loads on demand, which starts faster than ES modules do.
 * The speech engine holds code under the GPL, so the package leaves it to npm. A binary has to carry it:
 * `--standalone <folder>` builds into that folder, with the engine.
 */
import { build, type OutputFile, transform } from "esbuild";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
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

async function toCommonJs({ path, text }: OutputFile): Promise<void> {
  const { code } = await transform(withPlainExports(text), {
    format: "cjs",
    platform: "node",
    target: "node20",
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__fileUrl" },
  });
  const fileUrl = 'require("node:url").pathToFileURL(__filename).href';
  writeFileSync(path, `"use strict";${code.replaceAll("__fileUrl", fileUrl)}`);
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
await Promise.all(outputFiles.map(toCommonJs));
const entry = (name: string) => readdirSync(outdir).find((file) => file.startsWith(`entry-${name}-`))!;
renameSync(join(outdir, entry("mod")), join(outdir, "mod.cjs"));
const launcher = readFileSync("scripts/package/launcher.cjs", "utf8").replaceAll("main.cjs", entry("main"));
writeFileSync(join(outdir, "max.cjs"), launcher, { mode: 0o755 });
