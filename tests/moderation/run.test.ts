import assert from "node:assert/strict";
import { describe, it, type TestContext } from "node:test";
import { GroupState } from "../../core/moderation/group-state.ts";
import type { Rules } from "../../core/moderation/rules.ts";
import { ChatList } from "../../core/policy/chat-lists.ts";
import { DEMO } from "../../demo/account/mod.ts";
import { journal, takeWrites } from "../groups/support.ts";
import { type Json, sandbox, type SandboxOptions, until } from "../support/sandbox.ts";

const { spammer, sergey, pyotr, ivan } = DEMO.people;
const chat = DEMO.chats.neighbours;

/** The demo's group, where a new account has joined and posted two links. */
async function moderated(t: TestContext, rules: Partial<Rules>, options?: SandboxOptions) {
  const box = await sandbox(t, options);
  new GroupState(box.data.facts, chat).changeRules(() => ({ newAccount: "off", ...rules }));
  const run = async (input = {}) => {
    const { items } = await box.call("chats.moderate", { chat, allowDangerous: true, ...input });
    return items.map(({ action, outcome }: Json) => `${action} ${outcome}`);
  };
  return { box, run, opcodes: () => takeWrites(box).map(([opcode]) => opcode) };
}

describe("chats moderate", () => {
  it("only reports by default, also when read-only, and leaves the cursor", async (t) => {
    const { run, opcodes } = await moderated(t, { links: "remove" }, { settings: { readOnly: true } });
    for (let count = 0; count < 2; count++) {
      assert.deepEqual(await run({ allowDangerous: false }), Array(2).fill("remove reported"));
    }
    await assert.rejects(run(), { code: "permission_error" });
    assert.deepEqual(opcodes(), []);
  });

  it("removes a person once, deletes their messages for everyone, and does not come back to them", async (t) => {
    const { box, run } = await moderated(t, { links: "remove" }, { settings: { sendsPerHour: 0 } });
    assert.deepEqual(await run(), ["remove done", "remove done"]);
    const writes = takeWrites(box).map(([opcode, { userIds, forMe }]) => [opcode, userIds ?? forMe]);
    assert.deepEqual(writes, [[77, [spammer]], [66, false], [66, false]]);
    assert.deepEqual((await journal(box)).map(({ outcome }) => outcome), ["sent", "sent", "sent"]);
    assert.deepEqual([await run(), takeWrites(box)], [[], []]);
  });

  it("spares an admin who was made one a moment ago", async (t) => {
    const { box, run, opcodes } = await moderated(t, { links: "delete" });
    await box.call("chats.list");
    box.max.world.chats[chat]!.admins[spammer] = 16;
    box.max.receive(chat, { sender: pyotr, text: "https://example.test" });
    assert.deepEqual([await run(), opcodes()], [[], []]);
  });

  it("stops at --max-actions, and the next run goes on from there", async (t) => {
    const { run, opcodes } = await moderated(t, { links: "remove" });
    assert.deepEqual([await run({ maxActions: 1 }), opcodes()], [["remove postponed", "remove postponed"], [77]]);
    assert.deepEqual([await run({ maxActions: 1 }), opcodes()], [["remove done", "remove postponed"], [66]]);
    assert.deepEqual([await run({ maxActions: 1 }), opcodes()], [["remove done"], [66]]);
  });

  it("skips nothing after a refusal, a dry run or a run over a later time", async (t) => {
    const { box, run, opcodes } = await moderated(t, { links: "delete" });
    assert.equal((await box.call("chats.moderate", { chat, allowDangerous: true }, { dryRun: true })).steps.length, 2);
    let count = 0;
    box.max.intercept(66, (call) => ++count === 2 ? call.refuse("chat.denied") : undefined);
    await assert.rejects(run(), { code: "provider_error" });
    box.max.receive(chat, { sender: sergey, text: "всем привет" });
    assert.deepEqual(await run({ sinceTime: "1m" }), []);
    assert.deepEqual([await run(), opcodes()], [["delete done"], [66, 66, 66]]);
  });

  it("goes past a message that is gone already", async (t) => {
    const { box, run, opcodes } = await moderated(t, { links: "delete" });
    box.max.intercept(66, (call) => call.refuse("not.found"), { times: 1 });
    assert.deepEqual([await run(), opcodes(), await run()], [["delete done", "delete done"], [66, 66], []]);
  });

  it("passes the recipient list and its own hourly limit", async (t) => {
    const { box, run, opcodes } = await moderated(t, { links: "delete" }, { settings: { moderationPerHour: 1 } });
    const recipients = new ChatList(box.data.facts, "recipients");
    recipients.clear();
    await assert.rejects(run(), { code: "confirmation_required" });
    recipients.add([chat]);
    await run({ maxActions: 1 });
    await assert.rejects(run(), { code: "rate_limited" });
    assert.deepEqual(opcodes(), [66]);
  });

  it("watches new messages, edits and joins, across a lost connection, until its actions are spent", async (t) => {
    const { box, opcodes } = await moderated(t, {
      stopWords: ["казино"],
      words: "delete",
      blocked: [ivan],
      blockedPeople: "remove",
    });
    const seen: string[] = [];
    let watching = false;
    const ended = assert.rejects(
      box.call("chats.moderate", { chat, watch: true, allowDangerous: true, sinceTime: "1m", maxActions: 4 }, {
        onItem: ({ action, outcome }: Json) => void seen.push(`${action} ${outcome}`),
        onNotice: (text) => watching ||= text.startsWith("Watching"),
      }),
      { code: "rate_limited" },
    );
    await until(() => watching);
    const innocent = box.max.receive(chat, { sender: sergey, text: "привет" });
    const spam = () => box.max.receive(chat, { sender: sergey, text: "казино" });
    const happenings = [
      spam,
      () => box.max.edit(chat, innocent.id, "лучшее казино"),
      () => box.max.join(chat, ivan),
      () => [box.max.dropConnections(), spam()],
      spam,
    ];
    for (const [index, happen] of happenings.entries()) {
      happen();
      await until(() => seen.length > index);
    }
    await ended;
    assert.deepEqual(seen, ["delete done", "delete done", "remove done", "delete done", "delete postponed"]);
    assert.deepEqual(opcodes(), [66, 66, 77, 66]);
  });
});

describe("chats rules", () => {
  it("are set by the owner alone, with people kept as ids", async (t) => {
    const box = await sandbox(t);
    const rules = async (...words: string[]) => (await box.json(["chats", "rules", ...words])).rules;
    await box.fails(5, ["chats", "rules", "set", chat, "links", "off"], { env: { AI_AGENT: "1" } });
    await rules("set", "Соседи", "trusted", `Иван,${sergey}`);
    await rules("set", chat, "trusted", pyotr, "--add");
    assert.deepEqual((await rules("unset", chat, "trusted", "Иван")).trusted.sort(), [sergey, pyotr]);
    assert.deepEqual((await rules("unset", chat, "trusted")).trusted, []);
  });
});
