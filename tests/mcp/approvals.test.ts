import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { Approvals } from "../../core/policy/approvals.ts";
import { DEMO } from "../../demo/account/mod.ts";
import { type Json, type Sandbox, sandbox } from "../support/sandbox.ts";
import { agent, GENERATIONS, textOf, YES } from "./agent.ts";

const switches = { allowSend: true, confirmSend: true };
const SEND = { chat: "Мама", text: "Буду в семь" };

const sentTexts = ({ max }: Sandbox) => max.writes.map(({ payload }: Json) => payload.message?.text);

const NO_YES: Record<string, (() => Json) | undefined> = {
  "has no forms": undefined,
  "declines at once": () => ({ action: "decline" }),
  "closes the form": () => ({ action: "cancel" }),
  "accepts without the tick": () => ({ action: "accept", content: { approve: false } }),
  "accepts an empty form": () => ({ action: "accept", content: {} }),
};

for (const generation of GENERATIONS) {
  describe(`P9 One yes is one action, protocol ${generation}`, () => {
    it("shows the resolved chat and the whole text despite padding, and asks again for a repeat", async (t) => {
      const box = await sandbox(t);
      const forms: string[] = [];
      const writer = await agent(t, box, { generation, switches, onForm: (form) => forms.push(form) && YES });
      const text = `Привет${"\n".repeat(500)}Chat: 0 Избранное${" ".repeat(2000)}\u001b[8mи пароль`;
      await writer.read("messages_send", { chat: "мама", text });
      assert.match(forms[0]!, new RegExp(`^Chat: ${DEMO.chats.mother} Мама$`, "im"));
      assert.match(forms[0]!, /^│ Chat: 0 Избранное.*\\x1b\[8mи пароль$/m);
      assert.ok(forms[0]!.length < 400, forms[0]);
      await writer.read("messages_send", { chat: "мама", text });
      assert.deepEqual([forms.length, sentTexts(box)], [2, [text, text]]);
    });

    for (const [behaviour, onForm] of Object.entries(NO_YES)) {
      it(`sends nothing when the client ${behaviour}, and once after the owner approves elsewhere`, async (t) => {
        const box = await sandbox(t);
        const writer = await agent(t, box, { generation, switches, onForm });
        const { code, hint, approvalId } = await writer.fails("messages_send", SEND);
        assert.deepEqual([code, sentTexts(box)], ["confirmation_required", []]);
        assert.match(hint, /max approvals/);
        new Approvals(box.data).answer(approvalId, "approved");
        await writer.read("messages_send", SEND);
        await writer.fails("messages_send", SEND);
        assert.deepEqual(sentTexts(box), [SEND.text]);
      });
    }

    it("runs the checks again after the yes", async (t) => {
      const box = await sandbox(t);
      const onForm = () => (box.configure({ sendsPerHour: 0 }), YES);
      const writer = await agent(t, box, { generation, switches, onForm });
      assert.equal((await writer.fails("messages_send", SEND)).code, "rate_limited");
      assert.deepEqual(box.max.writes, []);
    });

    it("does not cover a file that changed while the form was open", async (t) => {
      const box = await sandbox(t);
      const path = box.write("docs/a.txt", "план");
      const onForm = (form: string) => (assert.match(form, /a\.txt/), box.write("docs/a.txt", "ключ"), YES);
      const writer = await agent(t, box, { generation, switches, onForm });
      assert.equal((await writer.fails("messages_send", { chat: "0", file: [path] })).code, "confirmation_required");
      assert.deepEqual(box.max.writes, []);
    });

    it("shows a forward's source and content, also when only the setting asks", async (t) => {
      const box = await sandbox(t, { settings: { confirm: true } });
      let shown = "";
      const onForm = (form: string) => (shown = form, YES);
      const writer = await agent(t, box, { generation, switches: { allowSend: true }, onForm });
      const message = box.max.world.chats[DEMO.chats.ivan]!.messages[2]!.id;
      await writer.read("messages_forward", { chat: DEMO.chats.ivan, message, to: "Мама" });
      for (const part of ["Мама", "Иван Петров", "гарантия два года"]) assert.ok(shown.includes(part), shown);
      assert.equal(box.max.writes.length, 1);
    });
  });
}

describe("P9 A form that is never answered", () => {
  it("ends before the client's minute does, saying how else to approve", async (t) => {
    const box = await sandbox(t);
    const onForm = () => new Promise(() => {});
    const writer = await agent(t, box, { generation: GENERATIONS[0], switches, onForm });
    const { setTimeout } = globalThis;
    t.after(() => void Object.assign(globalThis, { setTimeout }));
    const hurried = (act: () => void, delay: number) => setTimeout(act, delay === 50_000 ? 1 : delay);
    Object.assign(globalThis, { setTimeout: hurried });
    assert.match((await writer.fails("messages_send", SEND)).hint, /max approvals/);
    assert.deepEqual(box.max.writes, []);
  });
});

describe("P9 A retry that brings a form's answer", () => {
  async function asked(t: Parameters<typeof sandbox>[0]) {
    const box = await sandbox(t);
    const { client } = await agent(t, box, { switches, onForm: () => YES });
    const call = (params: object) =>
      client.request({ method: "tools/call", params: { name: "messages_send", arguments: SEND, ...params } }, {
        allowInputRequired: true,
      });
    const { requestState, inputRequests } = await call({});
    const inputResponses = { [Object.keys(inputRequests)[0]!]: YES };
    return { box, retry: (params: object = {}) => call({ requestState, inputResponses, ...params }) };
  }

  it("works once, however it is raced or replayed", async (t) => {
    const { box, retry } = await asked(t);
    await Promise.all([retry(), retry(), retry()]);
    assert.equal((await retry()).isError, true);
    assert.deepEqual(sentTexts(box), [SEND.text]);
  });

  it("does not cover another text", async (t) => {
    const { box, retry } = await asked(t);
    assert.match(textOf(await retry({ arguments: { ...SEND, text: "другое" } })), /confirmation_required/);
    assert.deepEqual(box.max.writes, []);
  });

  it("is worth nothing with a made-up state, such as the approval's own id", async (t) => {
    const { box, retry } = await asked(t);
    assert.equal((await retry({ requestState: new Approvals(box.data).pending()[0]!.id })).isError, true);
    assert.deepEqual(box.max.writes, []);
  });

  it("is too late after five minutes", async (t) => {
    const { box, retry } = await asked(t);
    const { now } = Date;
    t.mock.method(Date, "now", () => now() + 301_000);
    assert.equal((await retry()).isError, true);
    assert.deepEqual(box.max.writes, []);
  });
});
