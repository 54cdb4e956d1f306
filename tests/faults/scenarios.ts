/** Each does one job, meets its fault, goes on as a user would from what was said, and checks the end. */
import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { Journal } from "../../core/policy/journal.ts";
import { openSecrets } from "../../core/profile/secrets/mod.ts";
import { CHATS, PEOPLE, startBotStandIn } from "../../demo/bot/mod.ts";
import { BotRig } from "../bot/rig.ts";
import { GROUP, historyWorld, inArchive, inMax, singles } from "../store/history-world.ts";
import { Dice } from "../support/dice.ts";
import type { Json, Sandbox } from "../support/sandbox.ts";
import type { Outcome, Scenario, Step, Trial } from "./trial.ts";

const MSG_SEND = 64;
const PAGE = 4096;
const SEND = ["messages", "send", GROUP, "привет"];

const ownMessages = ({ max: { world } }: Sandbox) => world.chats[GROUP]!.messages.filter(({ cid }) => cid);
const journalOf = ({ data }: Sandbox) => new Journal(data.state, data.profile.key);

async function before(box: Sandbox, action: string, parameters = {}): Promise<void> {
  const client = box.client();
  await client.call(action, parameters).finally(() => client.close());
}

/** Exit 14 and a kill send the user to the journal. Any other failure is taken to mean that nothing was sent. */
async function finishSend(trial: Trial, words: string[], { ok, error }: Outcome): Promise<void> {
  if (ok) return;
  let sendId = error?.sendId;
  if (!sendId && (!error || error.code === "outcome_unknown")) {
    const rows = (await trial.succeed(["sends", "list", "--all"])).reverse().slice(1);
    sendId = rows.find(({ outcome }) => outcome === "sent" || outcome === "unknown")?.sendId;
  }
  if (sendId && words[1] === "forward" && ownMessages(trial.box).length > 1) return;
  await trial.succeed(sendId && words[1] === "send" ? [...words, "--send-id", sendId] : words);
}

/** One send has gone before, and the hourly limit has room for just this one. */
function sending(wordsFor: (box: Sandbox) => string[], { parts = 1, inServer = false } = {}): Scenario {
  const sendsPerHour = 1 + parts;
  return {
    options: () => ({ world: historyWorld(singles(3)), settings: { sendsPerHour } }),
    async play(trial) {
      const { box } = trial;
      await before(box, "store.fetch", { chat: GROUP });
      await before(box, "messages.send", { chat: GROUP, text: "раньше" });
      const words = wordsFor(box);
      // A server that missed its own send would vouch for the chat up to the next message that it hears.
      const hearMore = () => (box.max.receive(GROUP, "ответ"), trial.run(["chats", "list"]));
      const outcome = await (inServer ? trial.strikeServer(words, hearMore) : trial.strike(words));
      if (["full", "busy"].includes(trial.fault?.kind ?? "") && ownMessages(box).length === sendsPerHour) {
        assert.ok(outcome.ok, "It was sent, and reported as a failure.");
      }
      for (const { payload } of box.max.writes.filter(({ opcode }) => opcode === MSG_SEND)) {
        const { cid } = payload.message as Json;
        assert.ok(journalOf(box).attemptsOf(String(cid)).length > 0, "A send has no journal row.");
      }
      await finishSend(trial, words, outcome).catch((error) => {
        // A forward cannot be repeated by its id, so one whose fate is unknown keeps its slot.
        if (words[1] !== "forward" || !/rate_limited/.test(trial.story.at(-1)!)) throw error;
        assert.ok(!outcome.error || outcome.error.code === "outcome_unknown", "A repeat would have sent it twice.");
        box.configure({ sendsPerHour: sendsPerHour + 1 });
        return trial.succeed(words);
      });
      assert.equal(ownMessages(box).length, sendsPerHour, "A message was lost or sent twice.");
      assert.equal((await trial.run([...SEND, "--silent"])).error?.code, "rate_limited", "The limit was jumped.");
    },
  };
}

const fetching: Scenario = {
  options: () => ({ world: historyWorld([...singles(90), 20, ...singles(120)]) }),
  async play(trial) {
    const { box } = trial;
    const words = ["store", "fetch", GROUP];
    await before(box, "messages.list", { chat: GROUP, limit: 5 });
    for (let n = 0; n < 40; n++) box.max.receive(GROUP, `новое ${n}`);
    if (!(await trial.strike(words)).ok) await trial.succeed(words);
    assert.deepEqual(inArchive(box), inMax(box), "The archive differs from MAX.");
    const found = await trial.succeed(["--offline", "messages", "search", "запись OR новое", "--all"]);
    assert.equal(found.length, inMax(box).length, "Search misses messages.");
  },
};

async function storedToken(box: Sandbox): Promise<string | undefined> {
  return (await openSecrets(box.profile()).read(box.profile().secretEntry))?.token;
}

/** MAX answers a first login with a newer token. The old one works until that is used. */
const rotation: Scenario = {
  options: () => ({ world: historyWorld([1]) }),
  async play(trial) {
    const { box } = trial;
    const { tokens } = box.max.world;
    tokens.push("newer-token");
    const { ok } = await trial.strike(["account", "show"]);
    const stored = await storedToken(box);
    assert.ok(ok ? stored === "newer-token" : tokens.includes(stored!), "The token was lost.");
    await trial.succeed(["account", "show"]);
    assert.equal(await storedToken(box), "newer-token");
  },
};

/** Here the old token dies at once, so only a fault that keeps the new one from its store may cost the login. */
const revocation: Scenario = {
  options: () => ({ world: historyWorld([1]), readings: { endSessionsRotatesToken: true } }),
  async play(trial) {
    const { box, fault } = trial;
    await before(box, "account.show");
    const { ok, error } = await trial.strike(["account", "sessions", "end", "--others", "--yes"]);
    if (box.max.world.tokens.includes((await storedToken(box))!)) return void await trial.succeed(["account", "show"]);
    assert.ok(!ok && ["kill", "drop", "full"].includes(fault!.kind), "The token was lost.");
    if (fault!.kind === "full") assert.match(error!.hint!, /session start/, "It does not say that the login is lost.");
    assert.match((await trial.run(["account", "show"])).error!.hint!, /session start/);
  },
};

/** The fault meets the question, the owner's answer or the use of the yes. */
function approval(struck: "ask" | "answer" | "use"): Scenario {
  return {
    options: () => ({ world: historyWorld([1]), settings: { confirm: true } }),
    async play(trial) {
      const { box } = trial;
      const run = (stage: string, words: string[]) => stage === struck ? trial.strike(words) : trial.run(words);
      await before(box, "chats.list");
      const id = (await run("ask", SEND)).error?.approvalId ?? (await trial.run(SEND)).error!.approvalId!;
      assert.equal(ownMessages(box).length, 0, "It was sent without a yes.");
      await run("answer", ["approvals", "approve", id]);
      await run("use", SEND);
      // An agent that simply tries again must get no second message out of one yes.
      const again = await trial.run(SEND);
      assert.ok(ownMessages(box).length <= 1, "One yes sent two messages.");
      if (ownMessages(box).length === 1) return;
      await trial.succeed(["approvals", "approve", again.error!.approvalId!]);
      await trial.succeed(SEND);
      assert.equal(ownMessages(box).length, 1);
    },
  };
}

const polling: Scenario = {
  async play(trial) {
    const rig = new BotRig(trial.box, await startBotStandIn());
    try {
      const texts = ["раз", "два", "три"];
      const words = ["bot", "watch", "--once"];
      await rig.run(words.slice(1));
      for (const text of texts) rig.max.receive(CHATS.marina, PEOPLE.marina, { text });
      const { values } = await trial.strike(words);
      const told = [...values, ...await trial.succeed(words)].map(({ message }) => message.text);
      assert.deepEqual([...new Set(told)], texts, "An event was lost.");
      assert.ok(told.length <= texts.length + 1, "More came twice than the event in hand.");
      const held = rig.data.archive().messages.page(CHATS.marina, { limit: texts.length, from: "newest" });
      assert.deepEqual(held.map(({ text }) => text).sort(), texts.toSorted());
    } finally {
      await rig.close();
    }
  },
};

/** Real damage, not an injected error: each page of each database in turn is overwritten, wholly or at its end. */
const tornPage: Scenario = {
  options: () => ({ world: historyWorld(singles(60)) }),
  async play(trial) {
    const { box, fault } = trial;
    await before(box, "store.fetch", { chat: GROUP });
    const pages = [box.data.state, box.data.archive().database].flatMap((database) => {
      database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
      return Array.from({ length: database.size / PAGE }, (_, n) => ({ path: database.path, end: (n + 1) * PAGE }));
    });
    box.data.close();
    trial.steps = pages.map(({ path, end }): Step => ({ name: `${path} before byte ${end}`, kinds: ["damaged"] }))
      .slice(0, fault?.step);
    if (!fault) return;
    const { path, end } = pages[fault.step! - 1]!;
    const [bytes, dice] = [readFileSync(path), new Dice(fault.step!)];
    for (let at = end - (fault.lasting ? PAGE : 100); at < end; at++) bytes[at] = dice.below(256);
    writeFileSync(path, bytes);

    const outcome = trial.explained(await trial.run(SEND));
    trial.explained(await trial.run(["messages", "search", "запись"]));
    // What `doctor` advises.
    for (const ending of ["", "-wal", "-shm"]) rmSync(path + ending, { force: true });
    await finishSend(trial, SEND, outcome);
    await trial.succeed(["store", "fetch", GROUP]);
    assert.equal(ownMessages(box).length, 1, "A message was lost or sent twice.");
  },
};

const upload = (box: Sandbox) => [...SEND, "--file", box.write("отчёт.bin", Buffer.alloc(200_000, "max"))];

export const SCENARIOS: Record<string, Scenario> = {
  "send": sending(() => SEND),
  "send-server": sending(() => SEND, { inServer: true }),
  "send-parts": sending(() => ["messages", "send", GROUP, "слово ".repeat(900), "--overflow", "split"], { parts: 2 }),
  "forward": sending((box) => ["messages", "forward", GROUP, ownMessages(box)[0]!.id, "--to", GROUP]),
  "upload": sending(upload),
  "upload-server": sending(upload, { inServer: true }),
  "fetch": fetching,
  "token-rotation": rotation,
  "token-revocation": revocation,
  "approval-ask": approval("ask"),
  "approval-answer": approval("answer"),
  "approval-use": approval("use"),
  "bot-poll": polling,
  "torn-page": tornPage,
};
