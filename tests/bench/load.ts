/** A large account through the server: fetched whole, searched and exported, and then given ten times the chats. */
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { openClient } from "../../core/serve/open.ts";
import { addDialog, addGroup, addMessage, type Chat, generateWorld, type World } from "../../demo/account/mod.ts";
import { openAgent } from "../mcp/agent.ts";
import { MAX_COMMAND, openSandbox, type Sandbox } from "../support/sandbox.ts";
import { messageTexts } from "./corpus.ts";
import {
  atMost,
  besideBare,
  command,
  completion,
  elapsed,
  flatMemory,
  inTurns,
  median,
  type Options,
  overBare,
  round,
  serverMemory,
  timesBare,
  watched,
} from "./measure.ts";

const CHATS = 2000;
const PEOPLE = 20_000;
const MEMBERS = 10_000;
const CLIENTS = 50;
const CALLS_EACH = 20;
const TITLE = "Большой совет";

async function* fetchWhole(box: Sandbox, messages: number) {
  const send = command(box, ["messages", "send", "0", "привет"]);
  const [usual] = await inTurns([send]);
  let running = true;
  const fetching = elapsed(command(box, ["store", "fetch", "--all"])).finally(() => running = false);
  const during = [];
  while (running) {
    during.push(await elapsed(send));
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
  const memory = (await serverMemory(box))("VmHWM");
  const work = `store fetch of ${round(messages)} messages`;
  yield { work, figure: `${round(await fetching / 1000)} s` };
  yield atMost(`${work}: the server's memory`, memory, 250, " MB");
  const figure = [median(during), Math.max(...during), usual].map(round).join(", ");
  yield { work: "a send meanwhile: median, worst, and with no fetch", figure: `${figure} ms` };
}

async function* searches(box: Sandbox, group: Chat) {
  const sender = group.messages.at(-1)!.sender!;
  for (
    const words of [["не"], ["человек"], ["про*"], ['"если бы"'], ["синхрофазотронщик"], [
      "жизнь",
      "--from",
      sender,
      "--since-time",
      "90d",
    ]]
  ) {
    yield await timesBare(box, `search ${words.join(" ")}`, command(box, ["messages", "search", ...words]), 2.5);
  }
}

async function* exports(box: Sandbox) {
  const output = join(box.home, "export");
  async function exported(...words: string[]) {
    const run = await watched(box, [...MAX_COMMAND, "store", "export", "--all", "--output", output, ...words]);
    rmSync(output, { recursive: true });
    return run;
  }
  for (const format of ["jsonl", "markdown"]) {
    const tenth = await exported("--format", format, "--since-time", "36d");
    const whole = await exported("--format", format);
    yield { work: `export as ${format}`, figure: `${round(whole.ms / 1000)} s` };
    yield flatMemory(`export as ${format}`, tenth.megabytes, whole.megabytes);
  }
}

async function* members(box: Sandbox, group: Chat) {
  const before = box.max.requests.length;
  const { ms, megabytes, stdout } = await watched(box, [
    ...MAX_COMMAND,
    "chats",
    "members",
    "list",
    group.id,
    "--all",
    "--json",
  ]);
  assert.equal(JSON.parse(stdout).items.length, MEMBERS);
  const figure = `${round(ms)} ms, ${round(megabytes)} MB, ${box.max.requests.length - before} requests`;
  yield { work: `all ${round(MEMBERS)} members of a group`, figure };
}

async function* everyday(box: Sandbox, chats: number) {
  const at = (work: string) => `${round(chats)} chats: ${work}`;
  const search = ["messages", "search", "жизнь"];
  const agentEnv = { AI_AGENT: "1" };
  const send = command(box, ["messages", "send", TITLE, "привет"]);
  const runs: [work: string, run: () => unknown, limit: number][] = [
    ["chats list", command(box, ["chats", "list"]), 2],
    ["chats list --offline", command(box, ["chats", "list", "--offline"]), 2.5],
    ["inbox", command(box, ["inbox"]), 2],
    ["inbox --offline", command(box, ["inbox", "--offline"]), 2.5],
    ["review", command(box, ["review"]), 2],
    ["contacts list", command(box, ["contacts", "list"]), 2],
    ["contacts list by name, as an agent", command(box, ["contacts", "list", "--search", "иван"], agentEnv), 2],
    ["store status", command(box, ["store", "status"]), 2.5],
    ["messages list by name", command(box, ["messages", "list", TITLE]), 2],
    ["completion of a chat", completion(box, "messages", "send", ""), 1.6],
    ["completion of a chat by a rare name", completion(box, "messages", "send", "больш"), 1.6],
    ["completion of a chat by a common name", completion(box, "messages", "send", "иван"), 1.6],
    ["search in a chat by name", command(box, [...search, "--chat", TITLE]), 2.5],
    ["search as an agent", command(box, search, agentEnv), 2.5],
  ];
  for (const [work, run, limit] of runs) yield await timesBare(box, at(work), run, limit);
  const [sendMs, bareMs] = await besideBare(box, [send]);
  yield overBare(at("messages send by name, less one round trip"), sendMs - box.max.latencyMs, bareMs, 2);

  const agent = await openAgent(box, { words: ["mcp"] });
  const tools = { chats_list: {}, inbox: {}, messages_list: { chat: TITLE }, messages_search: { query: "жизнь" } };
  for (const [tool, given] of Object.entries(tools)) {
    yield { work: at(`MCP ${tool}`), figure: `${round((await inTurns([() => agent.read(tool, given)]))[0])} ms` };
  }
  await agent.close();

  const client = openClient(box.profile(), { role: "owner" });
  const ms = await elapsed(() =>
    Promise.all(Array.from({ length: CLIENTS }, async () => {
      for (let call = 0; call < CALLS_EACH; call++) await client.call("chats.list", {});
    }))
  );
  yield {
    work: at(`chats list by ${CLIENTS} clients at once`),
    figure: `${round(CLIENTS * CALLS_EACH / ms * 1000)} a second`,
  };
  yield { work: at("the server's memory"), figure: `${round((await serverMemory(box))("VmRSS"))} MB` };
}

/** Two in three are dialogs, and one in ten is unread, as in the generated account. */
function addChats(world: World, texts: readonly string[]): void {
  for (const [index, person] of Object.keys(world.people).filter((id) => id !== world.me).entries()) {
    if (index < CHATS) continue;
    const chat = index % 3 === 0 ? addGroup(world, `Клуб ${index}`, [person]) : addDialog(world, person);
    addMessage(world, chat, {
      time: Date.now() - PEOPLE + index,
      text: texts[index],
      sender: index % 10 ? world.me : person,
    });
  }
}

/** The first listings and the fetch run without latency, under which they alone would take a quarter of an hour. */
export async function* load({ seed, messages, latencyMs }: Options) {
  const texts = Array.from({ length: 100_000 }, messageTexts(seed));
  const world = generateWorld({ seed, chats: CHATS, people: PEOPLE, messages, texts, largestGroup: MEMBERS });
  const group = Object.values(world.chats).find(({ participants }) => Object.keys(participants).length === MEMBERS)!;
  group.title = TITLE;
  const box = await openSandbox({ world, token: "stored", settings: { sendsPerHour: 10_000 } });
  async function firstList(chats: number) {
    const ms = await elapsed(command(box, ["chats", "list"]));
    return { work: `${round(chats)} chats: the first chats list, which logs in`, figure: `${round(ms)} ms` };
  }
  try {
    yield await firstList(CHATS);
    yield* fetchWhole(box, messages);
    box.max.latencyMs = latencyMs;
    // A hidden chat makes an agent's every answer dearer.
    await box.json(["hidden", "add", "0"]);
    yield* members(box, group);
    yield* searches(box, group);
    yield* exports(box);
    yield* everyday(box, CHATS);
    await box.json(["server", "stop"]);
    addChats(world, texts);
    box.max.latencyMs = 0;
    yield await firstList(PEOPLE);
    box.max.latencyMs = latencyMs;
    yield* everyday(box, PEOPLE);
  } finally {
    await box.close();
  }
}
