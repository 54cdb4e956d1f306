/** The row that every section of the benchmark yields, and the ways to take its figure. Linux only. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { finished, MAX_COMMAND, type RunOptions, type Sandbox } from "../support/sandbox.ts";

export interface Options {
  seed: number;
  latencyMs: number;
  /** The size of the large archive. */
  messages: number;
}

export interface Row {
  work: string;
  figure: string;
  budget?: string;
  met?: boolean;
}

export type Section = (options: Options) => AsyncIterable<Row>;

/** The program and its first arguments, to which a script's path is added. */
export const RUNTIME = MAX_COMMAND.slice(0, -1);

/** Deno is allowed twice the time. */
export const TIME_ALLOWANCE = process.env.MAX_TEST_RUNTIME === "deno" ? 2 : 1;

const RUNS = 21;

export function round(value: number): string {
  return value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 2 : 0 });
}

const figureOf = (value: number, unit: string, note?: string) => `${round(value)}${unit}${note ? ` (${note})` : ""}`;

export function atMost(work: string, value: number, limit: number, unit = "", note?: string): Row {
  return { work, figure: figureOf(value, unit, note), budget: `≤ ${round(limit)}${unit}`, met: value <= limit };
}

export function atLeast(work: string, value: number, limit: number, unit = "", note?: string): Row {
  return { work, figure: figureOf(value, unit, note), budget: `≥ ${round(limit)}${unit}`, met: value >= limit };
}

/** Memory counts as flat when ten times the work takes at most half as much again. */
export function flatMemory(work: string, tenth: number, whole: number): Row {
  return atMost(
    `${work}: memory at ten times the size`,
    whole / tenth,
    1.5,
    " ×",
    `${round(tenth)} → ${round(whole)} MB`,
  );
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1]!;
}

export const median = (values: readonly number[]) => percentile(values, 0.5);

export async function elapsed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Median times. The works take turns, so that a busy moment costs all alike, and the first turn only warms up. */
export async function inTurns<const Works extends (() => unknown)[]>(works: Works, before?: () => void) {
  const times = works.map((): number[] => []);
  for (let run = 0; run <= RUNS; run++) {
    for (const [index, work] of works.entries()) {
      before?.();
      const ms = await elapsed(work);
      if (run > 0) times[index]!.push(ms);
    }
  }
  return times.map(median) as { [Index in keyof Works]: number };
}

export async function succeed(box: Sandbox, [program, ...words]: readonly string[], env: RunOptions["env"] = {}) {
  const child = spawn(program!, words, { env: { ...box.env, ...env }, cwd: box.home });
  child.stdin.end();
  const { status, stdout, stderr } = await finished(child);
  assert.equal(status, 0, `${words.join(" ")}: ${stderr}`);
  return stdout;
}

export function command(box: Sandbox, words: readonly string[], env?: RunOptions["env"]): () => Promise<string> {
  return () => succeed(box, [...MAX_COMMAND, ...words], env);
}

export function completion(box: Sandbox, ...typed: string[]): () => Promise<void> {
  const complete = command(box, ["complete", "words"], { MAX_WORDS: typed.join("\x1f") });
  return async () => assert.notEqual(await complete(), "", `Nothing completes ${typed.join(" ")}`);
}

/**
 * Median times of works that each start a process, and then of Node running an empty file. Launching from here takes
 * milliseconds, which would flatter every ratio, so the time of running `true` is taken off.
 */
export async function besideBare<const Works extends (() => unknown)[]>(
  box: Sandbox,
  works: Works,
  before?: () => void,
) {
  const empty = box.write("empty.cjs", "");
  const [launch, ...times] = await inTurns(
    [() => succeed(box, ["true"]), ...works, () => succeed(box, [process.execPath, empty])],
    before,
  );
  return times.map((ms) => ms - launch) as [...{ [Index in keyof Works]: number }, number];
}

export function overBare(work: string, ms: number, bareMs: number, limit: number): Row {
  return atMost(work, ms / bareMs, limit * TIME_ALLOWANCE, " × bare", `${round(ms)} ms`);
}

export async function timesBare(box: Sandbox, work: string, run: () => unknown, limit: number): Promise<Row> {
  return overBare(work, ...await besideBare(box, [run]), limit);
}

/** One run of a program, with its peak resident memory by GNU time. */
export async function watched(box: Sandbox, words: readonly string[]) {
  const report = box.write("peak", "");
  let stdout = "";
  const ms = await elapsed(async () => stdout = await succeed(box, ["time", "-f", "%M", "-o", report, ...words]));
  return { ms, stdout, megabytes: Number(readFileSync(report, "utf8")) * 1024 / 1e6 };
}

/** The resident memory of the profile's server: now, or at its peak. */
export async function serverMemory(box: Sandbox): Promise<(field: "VmRSS" | "VmHWM") => number> {
  const { pid } = await box.json(["server", "status"]);
  return (field) => parseInt(readFileSync(`/proc/${pid}/status`, "utf8").split(`${field}:`)[1]!) * 1024 / 1e6;
}
