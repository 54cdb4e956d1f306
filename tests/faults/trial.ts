/** One run of a scenario with one fault, and what must hold after every run. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { ErrorJson } from "../../core/errors.ts";
import { finished, type Json, openSandbox, type Sandbox, type SandboxOptions, until } from "../support/sandbox.ts";

export type FaultKind = "kill" | "drop" | "full" | "busy" | "damaged" | "clock";

export interface Fault {
  kind: FaultKind;
  /** Counted from 1. */
  step?: number;
  /** Instead of `step`: parts of the names of steps, in the order in which they come. The last is struck. */
  trail?: string[];
  /** The disk stays full, or the database busy or damaged, until the command ends. */
  lasting?: boolean;
  backMs?: number;
}

export interface Step {
  name: string;
  kinds: FaultKind[];
}

/** With neither `ok` nor `error`, the process was killed. */
export interface Outcome {
  ok: boolean;
  values: Json[];
  error?: ErrorJson;
}

export interface Scenario {
  options?(): SandboxOptions;
  play(trial: Trial): Promise<void>;
}

const PRELOAD = fileURLToPath(new URL("preload.cjs", import.meta.url));
const HANG_MS = 90_000;
const CAUSES: Record<FaultKind, RegExp> = {
  kill: /server/,
  drop: /connect|reach|server|channel/,
  full: /room|space|ENOSPC/,
  busy: /busy/,
  damaged: /damaged/,
  clock: /No request \w+ is waiting/,
};

const jsonLines = (text: string) =>
  text.split("\n").slice(0, -1).filter((line) => line.startsWith("{")).map((line) => JSON.parse(line));

export class Trial {
  readonly box: Sandbox;
  readonly fault: Fault | undefined;
  /** Those of the struck command, up to the fault. */
  steps: Step[] = [];
  /** Each command and how it ended, for the report of a failure. */
  readonly story: string[] = [];

  constructor(box: Sandbox, fault?: Fault) {
    this.box = box;
    this.fault = fault;
  }

  /** Runs the command that meets the fault. */
  async strike(words: string[]): Promise<Outcome> {
    return this.#struck(await this.#run(words, this.#preloaded(this.fault)));
  }

  /** The same, with the fault in the server that does the work. `meanwhile` runs before that stops. */
  async strikeServer(words: string[], meanwhile?: () => Promise<unknown>): Promise<Outcome> {
    const server = this.box.spawn(["--json", "serve"], this.#preloaded({ ...this.fault, inServer: true }));
    const ended = finished(server);
    let log = "";
    server.stderr.on("data", (text) => log += text);
    await until(() => log.includes("caught up"), "the server");
    const outcome = this.#struck(await this.#run(words, {}));
    await meanwhile?.();
    server.kill();
    assert.notEqual((await ended).status, 1, log);
    checkNoSilentHole(this.box);
    return outcome;
  }

  /** Runs a command once the fault has passed. Only a clock stays where it was put. */
  run(words: string[]): Promise<Outcome> {
    const isBack = this.fault?.kind === "clock" && this.steps.length > 0;
    return this.#run(words, isBack ? this.#preloaded({ ...this.fault, step: 0, trail: [] }, "after") : {});
  }

  async succeed(words: string[]): Promise<Json[]> {
    const { ok, values } = await this.run(words);
    assert.ok(ok, "A command failed after the fault had passed.");
    return values;
  }

  #preloaded(fault: object = {}, log = "steps"): Record<string, string> {
    const FAULT_LOG = join(this.box.home, log);
    return { NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`, FAULT: JSON.stringify(fault), FAULT_LOG };
  }

  #struck(outcome: Outcome): Outcome {
    this.steps = jsonLines(readFileSync(join(this.box.home, "steps"), "utf8"));
    checkNoSilentHole(this.box);
    return this.explained(outcome);
  }

  /** A failure must name the fault as its cause, and the next step. */
  explained(outcome: Outcome): Outcome {
    const { ok, error } = outcome;
    if (!this.fault || ok || error?.approvalId) return outcome;
    assert.ok(error || this.fault.kind === "kill", "It crashed.");
    if (!error) return outcome;
    assert.notEqual(error.code, "internal_error", "The error is an internal one.");
    assert.match(error.message, CAUSES[this.fault.kind], "The error does not name the cause.");
    assert.ok(error.hint, "The error names no next step.");
    return outcome;
  }

  async #run(words: string[], env: Record<string, string>): Promise<Outcome> {
    const child = this.box.spawn(["--jsonl", "--no-serve", ...words], env);
    child.stdin.end();
    const watchdog = setTimeout(() => child.kill("SIGKILL"), HANG_MS);
    const { status, stdout, stderr } = await finished(child);
    clearTimeout(watchdog);
    this.story.push(`max ${words.join(" ").slice(0, 80)} → ${status} ${stderr.trim()}`);
    assert.ok(!child.killed, "It hung.");
    return { ok: status === 0, values: jsonLines(stdout), error: jsonLines(stderr).at(-1)?.error };
  }
}

/** Whatever stretch of a chat the archive vouches for, it holds all that MAX has there. */
function checkNoSilentHole({ max, data }: Sandbox): void {
  if (data.accountId === undefined) return;
  const { coverage, messages } = data.archive();
  for (const chat of Object.values(max.world.chats)) {
    const stretches = coverage.of(chat.id);
    const vouched = chat.messages.filter(({ time }) => stretches.some(({ from, to }) => from <= time && time <= to));
    assert.ok(vouched.every(({ id }) => messages.get(chat.id, id)), "The archive has a hole that it does not know of.");
  }
}

/** Without a fault, it finds out the scenario's steps. */
export async function runTrial(scenario: Scenario, fault?: Fault): Promise<Step[]> {
  const trial = new Trial(await openSandbox({ token: "stored", ...scenario.options?.() }), fault);
  const { box } = trial;
  try {
    await scenario.play(trial);
    checkNoSilentHole(box);
    assert.deepEqual(box.max.violations, []);
    return trial.steps;
  } catch (error) {
    const place = `${JSON.stringify(fault)} at ${trial.steps.at(-1)?.name}`;
    throw new Error([(error as Error).message, place, ...trial.story].join("\n  "), { cause: error });
  } finally {
    // No server is left to stop.
    box.max.logins.length = 0;
    await box.close();
  }
}
