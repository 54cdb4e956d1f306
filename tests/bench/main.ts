/** `npm run bench -- [section…] [--seed 1] [--latency 0] [--runtime node|deno] [--messages 1000000]` */
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import type { Section } from "./measure.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    latency: { type: "string", default: "0" },
    runtime: { type: "string", default: "node" },
    messages: { type: "string", default: "1000000" },
  },
});
const options = { seed: Number(values.seed), latencyMs: Number(values.latency), messages: Number(values.messages) };

// The sandbox reads this as it loads, so the sections are loaded afterwards.
process.env.MAX_TEST_RUNTIME = values.runtime;

const SECTIONS: Record<string, () => Promise<Section>> = {
  commands: async () => (await import("./commands.ts")).commands,
  mcp: async () => (await import("./mcp.ts")).mcp,
  bot: async () => (await import("./bot.ts")).bot,
  engine: async () => (await import("./engine.ts")).engine,
  transfers: async () => (await import("./transfers.ts")).transfers,
  load: async () => (await import("./load.ts")).load,
  pushes: async () => (await import("./pushes.ts")).pushes,
  actions: async () => (await import("./actions.ts")).actions,
};

if (
  positionals.some((name) => !(name in SECTIONS)) || !["node", "deno"].includes(values.runtime) ||
  !Object.values(options).every((value) => Number.isInteger(value) && value >= 0)
) {
  console.error(
    `Sections: ${Object.keys(SECTIONS).join(", ")}. Runtimes: node, deno. Other options are whole numbers.`,
  );
  process.exit(2);
}

console.log(`${values.runtime}, seed ${options.seed}, latency ${options.latencyMs} ms`);
console.log(`Bare is Node ${process.versions.node} running an empty file. ${cpus().length} × ${cpus()[0]?.model}`);
const verdicts: boolean[] = [];
for (const name of positionals.length > 0 ? positionals : Object.keys(SECTIONS)) {
  console.log(`\n${name}`);
  for await (const { work, figure, budget = "", met } of (await SECTIONS[name]!())(options)) {
    const verdict = met === undefined ? "" : met ? "met" : "MISSED";
    console.log(`  ${work.padEnd(64)} ${figure.padEnd(38)} ${budget.padEnd(14)} ${verdict}`.trimEnd());
    if (met !== undefined) verdicts.push(met);
  }
}
console.log(
  `\n${verdicts.filter(Boolean).length} of ${verdicts.length} budgets met, in ${Math.round(process.uptime())} s.`,
);
process.exitCode = verdicts.every(Boolean) ? 0 : 1;
