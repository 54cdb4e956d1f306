import type { Metafile } from "esbuild";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** For a package that names one of these licences and ships no text: where ours have the standard wording. */
const STANDARD_TEXTS: Record<string, () => string> = {
  "Apache-2.0": () => readFileSync("node_modules/typescript/LICENSE.txt", "utf8"),
  MIT: () => readFileSync("LICENSE", "utf8").replace(/^[^]*?(?=Permission is hereby)/, ""),
};

/** What packages have compiled into their WebAssembly, and do not name themselves. */
const COMPILED_IN: Record<string, string> = {
  "opus-decoder": "It contains libopus (BSD-3-Clause), https://opus-codec.org/license/.",
  "sherpa-onnx": "It contains ONNX Runtime (MIT) and, for speech synthesis that max never calls, eSpeak NG " +
    "(GPL-3.0-or-later). The sources of all its parts: https://github.com/k2-fsa/sherpa-onnx.",
};

function notice(folder: string): string {
  const { name, version, license, author, homepage } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8").trim());
  const heading = [`${name} ${version} (${license})`, author?.name ?? author, homepage, COMPILED_IN[name]].filter(
    Boolean,
  ).join("\n");
  return [heading, ...texts.length > 0 ? texts : [STANDARD_TEXTS[license]?.().trim() ?? ""]].join("\n\n");
}

/** The licences of the packages whose code is in the build. */
export function bundledLicences({ outputs }: Metafile): string {
  const folders = Object.values(outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const notices = [...new Set(folders)].sort().map(notice);
  return ["This build holds code of the packages below.", ...notices].join(`\n\n${"-".repeat(80)}\n\n`) + "\n";
}
