/** npm run faults -- [scenario…] [--seed N] [--most N] [--jobs N] */
import { availableParallelism } from "node:os";
import { parseArgs } from "node:util";
import { DAY, HOUR, MINUTE, SECOND } from "../../core/text/time.ts";
import { Dice } from "../support/dice.ts";
import { SCENARIOS } from "./scenarios.ts";
import { type Fault, runTrial } from "./trial.ts";

const CLOCK_STEPS = [SECOND, 10 * MINUTE, 2 * HOUR, 400 * DAY];

const { positionals, values: { seed, most, jobs } } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: String(Date.now() % 1_000_000) },
    most: { type: "string", default: "Infinity" },
    jobs: { type: "string", default: String(availableParallelism()) },
  },
});

/** Every fault that each step can meet. The seed picks their order, which of them last, and how far a clock goes. */
async function faultsOf(name: string): Promise<Fault[]> {
  const dice = new Dice(Number(seed));
  const faults = (await runTrial(SCENARIOS[name]!)).flatMap(({ kinds }, index) =>
    kinds.map((kind) => ({ kind, step: index + 1, lasting: dice.below(2) === 0, backMs: dice.pick(CLOCK_STEPS) }))
  );
  return dice.shuffled(faults).slice(0, Number(most));
}

console.log(`Seed ${seed}.`);
const total = { runs: 0, failed: 0 };
for (const name of positionals.length > 0 ? positionals : Object.keys(SCENARIOS)) {
  const faults = await faultsOf(name);
  const byKind: Record<string, number> = {};
  await Promise.all(Array.from({ length: Number(jobs) }, async () => {
    for (let fault; (fault = faults.pop()); total.runs++) {
      byKind[fault.kind] = (byKind[fault.kind] ?? 0) + 1;
      await runTrial(SCENARIOS[name]!, fault).catch(({ message }) => {
        console.error(`FAILED ${name}: ${message}`);
        total.failed++;
      });
    }
  }));
  console.log(`${name}: ${Object.entries(byKind).sort().map(([kind, runs]) => `${runs} ${kind}`).join(", ")}`);
}
console.log(`${total.runs} runs, ${total.failed} failed.`);
process.exitCode = total.failed > 0 ? 1 : 0;
