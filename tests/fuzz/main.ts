/** npm run fuzz -- [target…] [--seconds 600] [--seed N] [--replay FILE] */
import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { openTarget, outcomeOf, TARGETS } from "./fuzz.ts";

const HEAP_MB = 256;
const HANG_MS = 60_000;

const { positionals, values: { seconds, seed, replay } } = parseArgs({
  allowPositionals: true,
  options: {
    seconds: { type: "string", default: "600" },
    seed: { type: "string", default: String(Date.now() % 1_000_000) },
    replay: { type: "string" },
  },
});

/** A parser that hangs cannot say so, so the watchdog is another process, which sees the input stop changing. */
async function watch(name: string): Promise<void> {
  const inputPath = join(tmpdir(), `max-fuzz-${name}-${seed}.bin`);
  writeFileSync(inputPath, "");
  const worker = fork(new URL("worker.ts", import.meta.url), [name, seed, seconds, inputPath], {
    execArgv: ["--import=tsx", `--max-old-space-size=${HEAP_MB}`],
  });
  const watchdog = setInterval(() => Date.now() - statSync(inputPath).mtimeMs > HANG_MS && worker.kill(9), 1000);
  const [status, signal] = await once(worker, "exit");
  clearInterval(watchdog);
  if (status === 0) return rmSync(inputPath);
  const what = signal === "SIGKILL" ? "hung" : "failed";
  console.error(`${name} ${what}. Repeat it with: npm run fuzz -- ${name} --replay ${inputPath}`);
  process.exitCode = 1;
}

if (replay) {
  const target = await openTarget(positionals[0]!);
  console.log(await outcomeOf(target, readFileSync(replay)).finally(() => target.close?.()));
} else {
  console.log(`Seed ${seed}, ${seconds} s each.`);
  for (const name of positionals.length > 0 ? positionals : TARGETS) await watch(name);
}
