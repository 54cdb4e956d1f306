import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { ChatList } from "../../core/policy/chat-lists.ts";
import { linkTo, poll, SAMPLE_PHOTO } from "../../demo/account/mod.ts";
import { memoryFile } from "../media/support.ts";
import { type Json, type Sandbox, sandbox } from "../support/sandbox.ts";
import { hike, mother, neighbours, olga, payloads, received, writes } from "./support.ts";

async function own(box: Sandbox, chat: string, more = {}): Promise<{ chat: string; message: string }> {
  return { chat, message: (await box.call("messages.send", { chat, text: "моё", ...more })).message.id };
}

describe("editing", () => {
  for (const ids of ["wrapped", "bare"] as const) {
    it(`keeps the photos, and the archive has the new text, with ${ids} ids`, async (t) => {
      const box = await sandbox(t, { readings: { ids } });
      const photo = memoryFile("a.png", SAMPLE_PHOTO);
      const target = await own(box, mother, { file: [photo, photo] });
      await box.call("messages.edit", { ...target, text: "**иначе**", md: true });
      const { text, markup, attachments, editedAt } = await box.call("messages.show", target, { offline: true });
      assert.deepEqual([text, markup.length, attachments.length, typeof editedAt], ["иначе", 1, 2, "string"]);
      assert.equal((await box.call("messages.edit", { ...target, text: "" })).message.attachments.length, 2);
    });
  }

  it("refuses another's message, a forward, an empty or long text and a missing message", async (t) => {
    const box = await sandbox(t);
    const mine = await own(box, mother);
    const { message: copy } = await box.call("messages.forward", { ...mine, to: mother });
    const cases = [
      [{ message: box.max.receive(mother, "её").id }, /own message/],
      [{ message: copy.id }, /forwarded/],
      [{ text: " " }, /empty/],
      [{ text: "я".repeat(4001) }, /4001/],
      [{ message: "12345" }, /no message/],
      [{ message: "abc" }, /no message/],
    ] as const;
    for (const [change, why] of cases) {
      await assert.rejects(box.call("messages.edit", { ...mine, text: "x", ...change }), why);
    }
    assert.deepEqual(writes(box), [64, 64]);
  });
});

describe("P1 deleting", () => {
  it("needs --allow-dangerous, and is for everyone only when told", async (t) => {
    const box = await sandbox(t);
    const [first, second] = [await own(box, mother), await own(box, mother)];
    const call = { chat: mother, messages: [first.message, first.message], allowDangerous: true };
    await assert.rejects(box.call("messages.delete", { ...call, allowDangerous: false }), /cannot be undone/);
    await assert.rejects(box.call("messages.delete", { ...call, messages: [first.message, "1"] }), { exitCode: 6 });
    await box.call("messages.delete", call);
    await box.call("messages.delete", { ...call, messages: [second.message], forEveryone: true });
    assert.deepEqual(payloads(box, 66).map(({ messageIds, forMe }) => [messageIds, forMe]), [
      [[first.message], true],
      [[second.message], false],
    ]);
    await assert.rejects(box.call("messages.show", first, { offline: true }), { code: "not_found" });
  });

  it("is for this account only, for a caller that a switch let in", async (t) => {
    const box = await sandbox(t);
    const messages = [box.max.receive(neighbours, "чужое").id];
    const gated = box.client({ role: "agent", actions: ["messages.delete"] });
    const call = { chat: neighbours, messages, allowDangerous: true };
    await assert.rejects(gated.call("messages.delete", { ...call, forEveryone: true }), { code: "permission_error" });
    await gated.call("messages.delete", call);
    assert.deepEqual(writes(box), [66]);
  });
});

describe("P4 what takes a slot", () => {
  it("counts each deletion, edit, forward, loud pin and poll made or closed, and nothing else", async (t) => {
    const box = await sandbox(t, { settings: { sendsPerHour: 8 } });
    const mine = await own(box, neighbours);
    await box.call("messages.edit", { ...mine, text: "иначе" });
    await box.call("messages.forward", { ...mine, to: "0" });
    await box.call("messages.pin", { ...mine, notify: true });
    const { message } = await box.call("polls.create", { chat: neighbours, question: "?", answers: ["да", "нет"] });
    await box.call("polls.vote", { chat: neighbours, message: message.id, answers: ["да"] });
    await box.call("polls.close", { chat: neighbours, message: message.id });
    const messages = ["а", "б"].map((text) => box.max.receive(neighbours, text).id);
    await box.call("messages.delete", { chat: neighbours, messages, allowDangerous: true });

    await assert.rejects(box.call("messages.pin", { ...mine, notify: true }), { code: "rate_limited" });
    await box.call("messages.pin", mine);
    await box.call("messages.unpin", { chat: neighbours });
    await box.call("reactions.add", { ...mine, emoji: "👍" });
    await box.call("reactions.remove", mine);
    assert.deepEqual(writes(box), [64, 67, 64, 55, 64, 304, 67, 66, 55, 55, 178, 179]);
  });
});

describe("forwarding", () => {
  it("P3 is checked by its destination", async (t) => {
    const box = await sandbox(t);
    new ChatList(box.data.facts, "recipients").add(["0"]);
    const source = { chat: mother, message: box.max.receive(mother, "рецепт").id };
    await assert.rejects(box.call("messages.forward", { ...source, to: mother }), { code: "confirmation_required" });
    assert.equal((await box.call("messages.forward", { ...source, to: "0" })).message.forwarded.text, "рецепт");
    assert.deepEqual(writes(box), [64]);
  });

  it("P12 lets an agent pass on no code and nothing from a hidden chat", async (t) => {
    const box = await sandbox(t);
    new ChatList(box.data.facts, "hidden").add([olga]);
    const hidden = box.max.receive(olga, "тайна");
    const copy = box.max.receive(mother, { text: "", link: linkTo("FORWARD", box.max.world.chats[olga]!, hidden) });
    const agent = box.client({ role: "agent" });
    const forward = (chat: string, { id }: { id: string }) =>
      agent.call("messages.forward", { chat, message: id, to: "0" });
    const code = box.max.receive(mother, "Ваш код подтверждения: 481516");
    const plain = box.max.receive(mother, "Купи 2 кг яблок");
    await assert.rejects(forward(olga, hidden), { code: "not_found" });
    await assert.rejects(forward(mother, copy), { code: "permission_error" });
    await assert.rejects(forward(mother, code), { code: "permission_error" });
    const plan = await agent.call("reactions.remove", { chat: mother, message: code.id }, { dryRun: true });
    assert.doesNotMatch(JSON.stringify(plan), /481516/);
    await forward(mother, plain);
    assert.deepEqual(writes(box), [64]);
  });
});

describe("pins and reactions", () => {
  it("pins in groups only, and unpins only the message that is named", async (t) => {
    const box = await sandbox(t);
    const pinned = async () => (await box.call("chats.show", { chat: neighbours }, { offline: true })).pinnedMessageId;
    const mine = await own(box, neighbours);
    await assert.rejects(box.call("messages.pin", await own(box, mother)), /groups and channels/);
    await box.call("messages.pin", mine);
    assert.equal(await pinned(), mine.message);
    await assert.rejects(box.call("messages.unpin", { ...mine, message: "1" }), /another one/);
    await box.call("messages.unpin", mine);
    assert.ok(!await pinned());
    assert.deepEqual(payloads(box, 55).map((one) => [one.pinMessageId, one.notifyPin]), [[mine.message, false], [
      "0",
      false,
    ]]);
  });

  it("takes one emoji and nothing else", async (t) => {
    const box = await sandbox(t);
    const mine = await own(box, mother);
    for (const emoji of ["ok", "👍👍", "", "1", "👍\u{e0041}"]) {
      await assert.rejects(box.call("reactions.add", { ...mine, emoji }), { code: "validation_error" });
    }
    for (const emoji of ["❤", "❤️", "👍🏽", "👨‍👩‍👧"]) await box.call("reactions.add", { ...mine, emoji });
    assert.deepEqual((await box.call("reactions.list", mine)).items, [{ emoji: "👨‍👩‍👧", count: 1, own: true }]);
    assert.deepEqual((await box.call("reactions.remove", mine)).items, []);
  });
});

describe("polls", () => {
  const chosen = ({ answers }: Json) => answers.filter((one: Json) => one.chosen).map((one: Json) => one.text);

  it("is created, voted in by id or words, changed, taken back and closed", async (t) => {
    const box = await sandbox(t);
    const answers = ["Уха", "Плов", "Пёстрый суп"];
    const made = await box.call("polls.create", {
      chat: hike,
      question: "Ужин?",
      answers,
      multiple: true,
      revote: true,
    });
    const target = { chat: hike, message: made.message.id };
    assert.deepEqual(chosen(await box.call("polls.vote", { ...target, answers: ["1", "пестр"] })), [
      "Уха",
      "Пёстрый суп",
    ]);
    await box.call("polls.vote", { ...target, answers: ["плов"] });
    assert.deepEqual(chosen(await box.call("polls.show", target, { offline: true })), ["Плов"]);
    assert.equal((await box.call("polls.vote", { ...target, retract: true })).total, 0);
    assert.deepEqual(payloads(box, 304).map(({ answersIds }) => answersIds), [[1, 3], [], [2], []]);
    for (let time = 0; time < 2; time++) assert.equal((await box.call("polls.close", target)).closed, true);
    await assert.rejects(box.call("polls.vote", { ...target, answers: ["1"] }), /closed/);
    assert.equal(payloads(box, 67).length, 1);
  });

  it("casts no vote that is unclear", async (t) => {
    const box = await sandbox(t);
    const target = received(box, (world) => [poll(world, "Сколько?", ["0", "1", "много рыбы", "много мяса"])]);
    for (const answers of [["1"], ["много"], ["9"], ["3", "4"], [""], []]) {
      await assert.rejects(box.call("polls.vote", { ...target, answers }), { code: "validation_error" });
    }
    assert.deepEqual(chosen(await box.call("polls.vote", { ...target, answers: ["id:2"] })), ["1"]);
    assert.deepEqual(writes(box), [304]);
  });
});
