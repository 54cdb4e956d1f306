/** All that differs between running under Node, under `deno run` and as a compiled binary. */
import { join } from "node:path";

/** The build refuses a version that differs from that of package.json. */
export const VERSION = "0.1.0";

/** Newer V8s let their young generation grow to 128 MB, which a busy server would then keep for nothing. */
export const YOUNG_GENERATION = "--max-semi-space-size=8";

/** Frees the pieces of a stream as they are spent. On Node, `finishedWith` does. */
const EARLY_COLLECTION = "--minor-gc-task-trigger=3,--no-concurrent-array-buffer-sweeping";

/** For `deno run` and `deno compile` alike. */
export const DENO_FLAGS = [
  "--allow-all",
  "--no-config",
  "--no-lock",
  `--v8-flags=${YOUNG_GENERATION},${EARLY_COLLECTION}`,
];

export interface Runtime {
  name: "node" | "deno" | "binary";
  executable: string;
}

export function currentRuntime(): Runtime {
  const { Deno } = globalThis as { Deno?: { build: { standalone?: boolean } } };
  return { name: !Deno ? "node" : Deno.build.standalone ? "binary" : "deno", executable: process.execPath };
}

/** A file of the build, which a binary has embedded. Run from source, that is the checkout's last build. */
export function assetPath(name: string): string {
  const here = import.meta.filename!;
  return join(here, here.endsWith(".ts") ? "../../dist" : "..", name);
}

/** What to spawn to start `max` again with these arguments. */
export function selfCommand(args: readonly string[], runtime = currentRuntime()): { command: string; args: string[] } {
  const start = {
    node: [YOUNG_GENERATION, assetPath("max.cjs")],
    deno: ["run", ...DENO_FLAGS, assetPath("max.cjs")],
    binary: [],
  };
  return { command: runtime.executable, args: [...start[runtime.name], ...args] };
}
