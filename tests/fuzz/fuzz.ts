import { setImmediate } from "node:timers/promises";
import { MaxError } from "../../core/errors.ts";
import { Dice } from "../support/dice.ts";
import { mutate } from "./mutate.ts";

export const TARGETS = ["frames", "lz4", "markdown", "queries", "socket", "contacts"];

export interface Target {
  seeds: (string | Uint8Array)[];
  words: (string | Uint8Array)[];
  mostBytes: number;
  /** Names what became of the input. It throws on a fault, and a `MaxError` that names a cause is none. */
  attempt(input: Buffer): string | Promise<string>;
  close?(): void | Promise<void>;
}

const MOST_KEPT = 2000;
const LONGEST_KEPT = 4000;

export async function openTarget(name: string): Promise<Target> {
  return await (await import(`./targets/${name}.ts`)).open();
}

export async function outcomeOf(target: Target, input: Buffer): Promise<string> {
  try {
    return await target.attempt(input);
  } catch (error) {
    if (!(error instanceof MaxError) || error.code === "internal_error") throw error;
    return error.message.replace(/\d+/g, "N").slice(0, 100);
  }
}

/** Tries inputs until `goOn` refuses one. An input with a new outcome is kept, to be damaged further. */
export async function fuzz(target: Target, seed: number, goOn: (input: Buffer) => boolean): Promise<Set<string>> {
  const dice = new Dice(seed);
  const [corpus, words] = [target.seeds, target.words].map((list) => list.map((item): Buffer => Buffer.from(item)));
  const material = { corpus: corpus!, words: words!, mostBytes: target.mostBytes };
  const outcomes = new Set<string>();
  for (let input; goOn(input = mutate(dice, material));) {
    const outcome = await outcomeOf(target, input);
    // The SQLite addon frees what a query left only between turns of the event loop, as a server has them.
    await setImmediate();
    if (outcomes.has(outcome) || outcomes.size >= MOST_KEPT) continue;
    outcomes.add(outcome);
    if (input.length <= LONGEST_KEPT) material.corpus.push(input);
  }
  return outcomes;
}
