/** Someone who types the manual's commands. They run in this process, since hundreds of starts would take too long. */
import assert from "node:assert/strict";
import { homedir } from "node:os";
import process from "node:process";
import { Readable } from "node:stream";
import { route } from "../../cli/route.ts";
import { runCommandLine } from "../../cli/run.ts";
import type { Line } from "../../cli/terminal/line.ts";
import { Output } from "../../cli/terminal/output.ts";
import { prepareExamples as prepareBot } from "../bot/examples.ts";
import type { BotRig } from "../bot/rig.ts";
import { exampleCall, prepareExamples, shellWords } from "../support/examples.ts";
import { ROOT, type Sandbox } from "../support/sandbox.ts";

/** These go on until they are stopped. */
const ENDLESS = /^(watch|serve\b|gate|bot watch(?!.*--once))|--watch/;

/** What some commands take to have been typed earlier. */
const EARLIER: [RegExp, command: string][] = [
  [/^store restore (.*)/, "store backup $1"],
  [/^((?:bot )?recipients|hidden) remove/, "$1 add"],
  [/^runs show.*/, "chats list --record"],
  [/^serve\b.*/, "session start token --token-store file"],
];

/** Changes the process's real environment, which `homedir()` reads too. */
function setEnvironment(env: Record<string, string | undefined>): void {
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value;
}

function waitingRequest(box: Sandbox): Promise<string> {
  box.configure({ confirm: true });
  return box.call("messages.send", { chat: "0", text: "Можно?" }).catch(({ details }) => details.approvalId);
}

class Transcript extends Output {
  text = "";

  override print(lines: Line | readonly Line[]): void {
    this.printVerbatim([lines].flat().map((one) => `${one.render(false)}\n`).join(""));
  }

  override printVerbatim(text: string): void {
    this.text += text;
  }

  override warn(lines: Line | readonly Line[]): void {
    this.print(lines);
  }

  override warnJson(value: unknown): void {
    this.text += JSON.stringify(value);
  }
}

export class Reader {
  readonly #rig: BotRig;
  #accountReady: Promise<void> | undefined;
  #botWords: ReturnType<typeof prepareBot> | undefined;

  constructor(rig: BotRig) {
    this.#rig = rig;
  }

  /** The words with their placeholders filled, and what the command would ask for. */
  async #fill(command: string): Promise<{ words: string[]; stdin: string }> {
    const { box, max } = this.#rig;
    const { profile, entry } = await route(shellWords(command));
    if (profile === "demo" || !entry) return { words: shellWords(command), stdin: "" };
    if (entry.suite.kind === "bot") {
      const fill = await (this.#botWords ??= prepareBot(this.#rig));
      const words = ["bot", ...fill(command.replace('"$id"', "<callback>"))];
      return { words, stdin: command.includes("auth set") ? max.token : "webhook-secret" };
    }
    await (this.#accountReady ??= prepareExamples(box));
    const filled = command.replace('"$id"', String(Date.now())).replace(/(?<=--socket )\S+/, "gate.sock")
      .replace("<request>", command.includes("<request>") ? await waitingRequest(box) : "");
    const { words, stdin } = await exampleCall(box, filled);
    const piped = /session start|setup/.test(command) ? box.max.token : command.endsWith("send 0") ? "Из трубы" : stdin;
    return { words, stdin: piped };
  }

  /** Fails unless the command succeeds, or works until it is stopped. */
  async type(command: string): Promise<void> {
    const { box } = this.#rig;
    for (const [pattern, earlier] of EARLIER) {
      if (pattern.test(command)) await this.type(command.replace(pattern, earlier));
    }
    const { words, stdin } = await this.#fill(command);
    const [out, interrupt] = [new Transcript(), new AbortController()];
    Object.defineProperty(process, "stdin", { configurable: true, value: Readable.from([Buffer.from(stdin)]) });
    const env = { ...process.env };
    setEnvironment({ ...box.env, .../^serve\b/.test(command) && { MAX_TOKEN: undefined } });
    assert.equal(homedir(), box.home);
    process.chdir(box.home);
    const endless = ENDLESS.test(command);
    const timer = setTimeout(() => interrupt.abort(), endless ? 300 : 30_000);
    const status = await runCommandLine(["--no-serve", ...words], interrupt, out);
    clearTimeout(timer);
    process.chdir(ROOT);
    setEnvironment(env);
    assert.ok(status === 0 || endless && status === 130, `max ${command}: exit ${status}\n${out.text}`);
  }

  async close(): Promise<void> {
    await this.#rig.close();
    assert.deepEqual(this.#rig.box.max.violations, []);
  }
}
