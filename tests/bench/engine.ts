/** Frames, storing and search, without the command around them. Each job has a process, so its memory is its own. */
import { build } from "esbuild";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { YOUNG_GENERATION } from "../../core/runtime.ts";
import { openSandbox, ROOT } from "../support/sandbox.ts";
import type { Jobs } from "./jobs.ts";
import { atLeast, atMost, besideBare, type Options, overBare, percentile, round, RUNTIME, watched } from "./measure.ts";

/** Messages are stored by the server, so a job starts as it does. Deno's command has the flag already. */
const AS_SERVER = RUNTIME[0] === process.execPath ? [...RUNTIME, YOUNG_GENERATION] : RUNTIME;

export async function* engine({ seed, messages }: Options) {
  const box = await openSandbox();
  const outfile = join(box.home, "jobs.mjs");
  async function run<Name extends keyof Jobs>(name: Name, ...given: Parameters<Jobs[Name]>) {
    const { stdout, megabytes } = await watched(box, [...AS_SERVER, outfile, JSON.stringify([name, ...given])]);
    return [JSON.parse(stdout) as ReturnType<Jobs[Name]>, megabytes] as const;
  }
  const share = (work: string, ours: number, theirs: number, limit: number) =>
    atLeast(work, 100 * ours / theirs, limit, "%", `${round(ours)} and ${round(theirs)} a second`);
  try {
    await build({
      entryPoints: [join(ROOT, "tests/bench/jobs.ts")],
      outfile,
      bundle: true,
      format: "esm",
      platform: "node",
    });
    symlinkSync(join(ROOT, "node_modules"), join(box.home, "node_modules"));
    const [frames] = await run("benchFrames", seed);
    yield share("100-message frames, against lz4js and msgpack alone", frames.ours, frames.bare, 60);

    const archive = join(box.home, "archive.db");
    const [loop] = await run("benchBareStoring", join(box.home, "bare.db"), messages, seed);
    const [stored, memory] = await run("benchStoring", archive, messages, seed);
    const storing = `storing ${round(messages)} messages`;
    yield share(`${storing}, against a bare FTS5 loop`, stored.messagesPerSecond, loop.messagesPerSecond, 70);
    yield atMost(`${storing}: disk`, stored.megabytes, 350, " MB");
    yield atMost(`${storing}: memory`, memory, 250, " MB");

    const [times] = await run("benchSearch", archive, seed);
    const [bareMs] = await besideBare(box, []);
    yield overBare("search, p95 of all queries", percentile(Object.values(times).flat(), 0.95), bareMs, 0.35);
    for (const [kind, list] of Object.entries(times)) {
      const figure = [0.5, 0.95, 1].map((share) => round(percentile(list, share))).join(", ");
      yield { work: `  ${kind}: median, p95, worst`, figure: `${figure} ms` };
    }
  } finally {
    await box.close();
  }
}
