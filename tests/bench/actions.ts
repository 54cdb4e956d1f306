/** Every action's first example through every interface, made from the catalogues so that none can be left out. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { BOT_ACTIONS } from "../../bot/actions/catalogue.ts";
import type { Action } from "../../core/actions/action.ts";
import { ACCOUNT_ACTIONS } from "../../core/actions/catalogue.ts";
import { DEMO } from "../../demo/account/mod.ts";
import { prepareExamples as prepareBotExamples, undoing } from "../bot/examples.ts";
import { openBotRig } from "../bot/rig.ts";
import { type ExampleCall, exampleCall, prepareExamples } from "../support/examples.ts";
import { ALL_TOOLS, type Interface, INTERFACES, type Opened } from "../support/interfaces.ts";
import { openSandbox, ROOT, type Sandbox } from "../support/sandbox.ts";
import { BOT_SETTINGS, forgetPace } from "./bot.ts";
import { elapsed, median, type Options, round, type Row, RUNTIME } from "./measure.ts";

const CELL = 18;

/** An account or a bot, ready for its examples. */
interface Stage {
  box: Sandbox;
  requests: unknown[];
  /** Gives `work` the action's example, in a state where it succeeds. */
  play(action: Action, work: (example: ExampleCall) => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

/** It goes on until stopped. The section `pushes` measures it. */
const isEndless = ({ name }: Action, kind: string) => name === "watch" && kind === "account";

/** What takes something away comes last, since one account serves all the examples in turn. */
const LAST = ["chats.members.remove", "chats.folders.delete", "messages.delete", "contacts.remove", "chats.leave"];

async function accountStage(token: Interface["token"], latencyMs: number): Promise<Stage> {
  const box = await openSandbox({ token, settings: { ...ALL_TOOLS, sendsPerHour: 1000 } });
  await prepareExamples(box);
  box.max.latencyMs = latencyMs;
  return {
    box,
    requests: box.max.requests,
    async play(action, work) {
      if (action.name === "chats.requests.decline") box.max.requestToJoin(DEMO.chats.ownChannel, DEMO.people.applicant);
      await work(await exampleCall(box, action.examples[0]!));
    },
    close: () => box.close(),
  };
}

async function botStage(_token: Interface["token"], latencyMs: number): Promise<Stage> {
  const rig = await openBotRig({ latencyMs });
  rig.box.configure({ ...ALL_TOOLS, ...BOT_SETTINGS });
  const wordsOf = await prepareBotExamples(rig);
  return {
    box: rig.box,
    requests: rig.max.requests,
    play: (action, work) =>
      undoing(rig, async () => {
        forgetPace(rig);
        await work(await exampleCall(rig.box, ["bot", ...wordsOf(action.examples[0]!)]));
      }),
    close: () => rig.close(),
  };
}

/** The built library in a process of its own, so that it runs under the runtime being measured. */
function library(box: Sandbox, kind = "account"): Promise<Opened> {
  const [program, ...words] = [...RUNTIME, join(ROOT, "tests/bench/library.cjs"), kind];
  const child = spawn(program!, words, { env: box.env, cwd: box.home });
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  return Promise.resolve({
    async call({ entry, parameters }) {
      child.stdin.write(`${JSON.stringify([entry.declared.name, parameters])}\n`);
      return JSON.parse((await answers.next()).value);
    },
    async close() {
      child.stdin.end();
      await once(child, "close");
    },
  });
}

const { "raw socket": _, ...WAYS } = { ...INTERFACES, library: { ...INTERFACES.library, open: library } };

/** A read is the median of three runs. A write can be made only once. */
async function cells(stage: Stage, opened: Opened, list: readonly Action[]): Promise<Map<Action, string>> {
  const column = new Map<Action, string>();
  for (const action of list) {
    const times: number[] = [];
    let requests = 0;
    while (times.length < (action.effect === "read" ? 3 : 1)) {
      await stage.play(action, async (example) => {
        const before = stage.requests.length;
        times.push(
          await elapsed(async () => {
            const { status, said } = await opened.call(example);
            assert.equal(status, 0, `${action.name}: ${said}`);
          }),
        );
        requests = stage.requests.length - before;
      });
    }
    column.set(action, `${round(median(times))} ms (${requests})`);
  }
  return column;
}

async function* table(kind: "account" | "bot", catalogue: readonly Action[], latencyMs: number): AsyncGenerator<Row> {
  const rank = ({ name, effect }: Action) => effect === "read" ? -2 : LAST.indexOf(name);
  const list = catalogue.filter((action) => !isEndless(action, kind));
  const columns: Map<Action, string>[] = [];
  for (const [name, way] of Object.entries<Interface>(WAYS)) {
    // A bot always runs in its caller's process.
    if (kind === "bot" && name === "CLI with server") {
      columns.push(new Map());
      continue;
    }
    const stage = await (kind === "bot" ? botStage : accountStage)(way.token, latencyMs);
    const opened = await way.open(stage.box, kind);
    try {
      columns.push(await cells(stage, opened, list.filter(way.has).sort((a, b) => rank(a) - rank(b))));
    } finally {
      await opened.close();
      await stage.close();
    }
  }
  const line = (texts: string[]) => texts.map((text) => text.padEnd(CELL)).join("");
  yield { work: `${kind}: time (requests)`, figure: line(Object.keys(WAYS)) };
  for (const action of list) {
    yield {
      work: `  ${action.name}`,
      figure: line(columns.map((one) => one.get(action) ?? "-")),
    };
  }
}

export async function* actions({ latencyMs }: Options) {
  yield* table("account", ACCOUNT_ACTIONS, latencyMs);
  yield* table("bot", BOT_ACTIONS, latencyMs);
}
