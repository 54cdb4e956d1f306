import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";

const STALLED_AFTER_MS = 400_000;

export function runTests(wanted: (path: string) => boolean, env: Record<string, string> = {}): never {
  const files = readdirSync("tests", { recursive: true, encoding: "utf8" })
    .map((path) => join("tests", path).replaceAll("\\", "/"))
    .filter((path) => path.endsWith(".test.ts") && wanted(path))
    .sort();
  if (files.length === 0) throw new Error("No test file matches.");
  // Tests spend much of their time waiting on sockets and children.
  const flags = ["--import=tsx", "--test", "--test-reporter=spec", `--test-concurrency=${availableParallelism() + 1}`];
  const { status } = spawnSync(process.execPath, [...flags, `--test-timeout=${STALLED_AFTER_MS}`, ...files], {
    stdio: "inherit",
    env: { ...process.env, ...env },
  });
  process.exit(status ?? 1);
}
