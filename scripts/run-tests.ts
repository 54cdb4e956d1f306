import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";

const STALLED_AFTER_MS = 200_000;

/** Returns the exit status, and for each failure the file that stalled, or nothing when a test itself failed. */
function runFiles(files: string[], env: Record<string, string>): { status: number; failures: (string | undefined)[] } {
  const folder = mkdtempSync(join(tmpdir(), "max-report-"));
  const report = join(folder, "report.tap");
  const { status } = spawnSync(process.execPath, [
    "--import=tsx",
    "--test",
    `--test-timeout=${STALLED_AFTER_MS}`,
    // Tests spend much of their time waiting on sockets and children.
    `--test-concurrency=${availableParallelism() + 1}`,
    ...["--test-reporter=spec", "--test-reporter-destination=stdout"],
    ...["--test-reporter=tap", `--test-reporter-destination=${report}`],
    ...files,
  ], { stdio: "inherit", env: { ...process.env, ...env } });
  const failures = [...readFileSync(report, "utf8").matchAll(/^ *not ok \d+ - (.*)$[^]*?failureType: '(\w+)'/gm)]
    .map(([, name, type]) => type === "testTimeoutFailure" && name!.endsWith(".test.ts") ? name : undefined);
  rmSync(folder, { recursive: true });
  return { status: status ?? 1, failures };
}

export function runTests(wanted: (path: string) => boolean, env: Record<string, string> = {}): never {
  const files = readdirSync("tests", { recursive: true, encoding: "utf8" })
    .map((path) => join("tests", path).replaceAll("\\", "/"))
    .filter((path) => path.endsWith(".test.ts") && wanted(path))
    .sort();
  if (files.length === 0) throw new Error("No test file matches.");
  const { status, failures } = runFiles(files, env);
  const [stalled] = failures;
  // A test process on Node 20 can, rarely, stall while idle. One such file gets a second run; a failed test never does.
  if (failures.length !== 1 || stalled === undefined) process.exit(status);
  console.error(`\nWARNING: ${stalled} stalled, and is run once more.\n`);
  process.exit(runFiles([stalled], env).status);
}
