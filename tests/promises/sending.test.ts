import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { DEMO } from "../../demo/account/mod.ts";
import { finished, type Json, type Sandbox, sandbox, until } from "../support/sandbox.ts";

const SEND = 64;
const copies = (box: Sandbox, text: string) =>
  box.max.world.chats["0"]!.messages.filter((message) => message.text === text).length;
const outcomes = async (box: Sandbox) =>
  (await box.json(["sends", "list", "--all"])).items.map(({ outcome }: Json) => outcome).reverse();

describe("P1 nothing unasked", () => {
  test("a send is the login and one request", async (t) => {
    const box = await sandbox(t);
    await box.json(["messages", "send", "0", "привет"]);
    assert.deepEqual(box.max.opcodes(), [6, 19, SEND]);
  });

  test("only --mark-read marks read, up to the last message shown and at its own time", async (t) => {
    const box = await sandbox(t);
    const newest = box.max.world.chats[DEMO.chats.mother]!.messages.at(-1)!;
    const list = ["messages", "list", DEMO.chats.mother, "--before-id", newest.id];
    const { items } = await box.json(list);
    assert.deepEqual(box.max.writes, []);
    await box.json([...list, "--mark-read"]);
    const { id, time } = items.at(-1);
    assert.deepEqual(box.max.writes.map(({ payload }) => payload), [{
      type: "READ_MESSAGE",
      chatId: DEMO.chats.mother,
      messageId: id,
      mark: Date.parse(time),
    }]);
  });

  test("a dry run shows the plan and sends nothing", async (t) => {
    const box = await sandbox(t);
    assert.match((await box.run(["messages", "send", "Мама", "да", "--dry-run"])).stdout, /Chat: \d+ Мама\n.*\n│ да\n/);
    assert.deepEqual([box.max.writes, await outcomes(box)], [[], []]);
  });
});

test("P3 no list means any chat, and an empty one none, also after the last remove", async (t) => {
  const box = await sandbox(t);
  const status = async (chat: string) => (await box.run(["messages", "send", chat, "a"])).status;
  await box.json(["recipients", "add", "0", DEMO.chats.work, DEMO.people.mother]);
  assert.deepEqual([await status("0"), await status(DEMO.chats.work), await status("Мама"), await status("999")], [
    0,
    0,
    7,
    7,
  ]);
  await box.json(["recipients", "remove", "0", DEMO.chats.work, DEMO.people.mother]);
  assert.equal(await status("0"), 7);
  await box.json(["recipients", "off"]);
  assert.equal(await status("Мама"), 0);
  assert.equal(box.max.writes.length, 3);
});

test("P4 twenty processes racing for the last slot make one send", async (t) => {
  const box = await sandbox(t, { settings: { sendsPerHour: 1 } });
  const runs = await Promise.all(
    Array.from({ length: 20 }, (_, index) => box.run(["--json", "--quiet", "messages", "send", "0", `n${index}`])),
  );
  assert.deepEqual(runs.map(({ status }) => status).sort(), [0, ...Array(19).fill(8)]);
  assert.ok(Date.parse(JSON.parse(runs.find(({ status }) => status === 8)!.stderr).error.retryAt) > Date.now());
  assert.equal(box.max.writes.length, 1);
});

test("P5 after kill -9 with the frame gone, the row reads unknown and has the id to repeat by", async (t) => {
  const box = await sandbox(t);
  box.max.intercept(SEND, (call) => call.silence());
  const child = box.spawn(["messages", "send", "0", "привет"]);
  await until(() => box.max.writes.length > 0);
  child.kill("SIGKILL");
  await finished(child);
  const [{ time: _, ...row }] = (await box.json(["sends", "list"])).items;
  const sendId = String((box.max.writes[0]!.payload.message as Json).cid);
  assert.deepEqual(row, { action: "messages.send", kind: "chat", chatId: "0", outcome: "unknown", length: 6, sendId });
});

describe("P6 never twice", () => {
  test("a lost answer is exit 14, and repeating it by its id leaves one copy", async (t) => {
    const box = await sandbox(t, { settings: { sendsPerHour: 1 } });
    box.max.intercept(SEND, (call) => (call.apply(), call.drop()), { times: 1 });
    const { sendId, hint } = await box.fails(14, ["messages", "send", "0", "раз"]);
    assert.ok(hint.includes(`--send-id ${sendId}`));
    for (const other of [["0", "другой"], ["Мама", "раз"]]) {
      await box.fails(2, ["messages", "send", ...other, "--send-id", sendId]);
    }
    const repeat = () => box.json(["messages", "send", "0", "раз", "--send-id", sendId]);
    assert.equal((await repeat()).message.id, (await repeat()).message.id);
    await box.fails(2, ["messages", "send", "0", "два", "--send-id", sendId]);
    assert.deepEqual([copies(box, "раз"), await outcomes(box)], [1, ["unknown", "sent"]]);
  });

  test("Ctrl-C after the frame has left is a lost answer too", async (t) => {
    const box = await sandbox(t);
    box.max.intercept(SEND, (call) => call.silence());
    const child = box.spawn(["messages", "send", "0", "a"]);
    await until(() => box.max.writes.length > 0);
    child.kill("SIGINT");
    const { status, stderr } = await finished(child);
    assert.equal(status, 14);
    assert.match(stderr, /--send-id \d+/);
  });

  test("sends at the same moment, from two profiles, never share an id", async (t) => {
    const box = await sandbox(t);
    const send = () => box.call("messages.send", { chat: "0", text: "a" });
    const sent = await Promise.all([
      ...Array.from({ length: 10 }, send),
      box.json(["other", "messages", "send", "0", "a"]),
    ]);
    assert.equal(new Set(sent.map(({ sendId }) => sendId)).size, 11);
    assert.equal(copies(box, "a"), 11);
  });
});

describe("P21 limits and time-outs", () => {
  test("an answer of another shape is an error, never an empty list", async (t) => {
    const box = await sandbox(t);
    box.max.intercept(49, () => ({ history: [] }));
    box.max.intercept(53, () => ({ chats: "none" }));
    box.max.intercept(SEND, () => ({ message: 1 }));
    for (const words of [["messages", "list", "0"], ["chats", "list"], ["messages", "send", "0", "a"]]) {
      assert.ok((await box.fails(13, words)).hint);
    }
    assert.deepEqual(await outcomes(box), ["unknown"]);
  });

  test("a request and a whole command each have a time-out", async (t) => {
    const box = await sandbox(t);
    box.max.intercept(19, (call) => call.silence());
    await box.fails(9, ["account", "show", "--timeout", "300ms"]);
    box.configure({ timeoutMs: 300 });
    await box.fails(9, ["other", "account", "show"]);
  });
});
