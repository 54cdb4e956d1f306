/** Fuzzes one target. Each input is on disk before it is tried, so it outlives a crash or a kill. */
import assert from "node:assert/strict";
import { ftruncateSync, openSync, writeSync } from "node:fs";
import { fuzz, openTarget } from "./fuzz.ts";

const MOST_RESIDENT_MB = 768;
const MOST_CPU_MS_AN_INPUT = 2000;

const [name, seed, seconds, inputPath] = process.argv.slice(2) as [string, string, string, string];
const target = await openTarget(name);
const file = openSync(inputPath, "w");
const deadline = performance.now() + Number(seconds) * 1000;
let inputs = 0;
let slowestMs = 0;
let used = usage();

function usage() {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  return { cpuMs: (userCPUTime + systemCPUTime) / 1000, residentMb: Math.round(maxRSS / 1024) };
}

const outcomes = await fuzz(target, Number(seed), (input) => {
  const before = used;
  used = usage();
  slowestMs = Math.max(slowestMs, Math.round(used.cpuMs - before.cpuMs));
  assert.ok(slowestMs <= MOST_CPU_MS_AN_INPUT, `The input took ${slowestMs} ms of CPU.`);
  assert.ok(used.residentMb <= MOST_RESIDENT_MB, `The process grew to ${used.residentMb} MB.`);
  if (performance.now() > deadline) return false;
  ftruncateSync(file, writeSync(file, input, 0, input.length, 0));
  inputs++;
  return true;
});
await target.close?.();
console.log(
  `${name}: ${inputs} inputs, ${outcomes.size} outcomes, ${Math.round(used.cpuMs / 1000)} s of CPU, ` +
    `slowest ${slowestMs} ms, at most ${used.residentMb} MB`,
);
