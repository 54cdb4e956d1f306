/** The indirect ways by which an agent might learn what it is not shown, or do what it may not. */
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { localClient } from "../../core/actions/runner.ts";
import { AccountWorkspace } from "../../core/actions/workspace.ts";
import { GroupState } from "../../core/moderation/group-state.ts";
import { ChatList } from "../../core/policy/chat-lists.ts";
import { Guard } from "../../core/policy/guard.ts";
import { Facts } from "../../core/store/state.ts";
import { addGroup, addMessage, addPerson, DEMO, demoWorld, linkTo } from "../../demo/account/mod.ts";
import { agent } from "../mcp/agent.ts";
import { type Json, type Sandbox, sandbox, until } from "../support/sandbox.ts";

const { neighbours, design, mother } = DEMO.chats;

const hide = (box: Sandbox, chatId: string) => new ChatList(box.data.facts, "hidden").add([chatId]);

/** Calls actions as an agent, once the owner's own client has left the connection. */
function asAgent(box: Sandbox) {
  const client = box.client({ role: "agent" });
  return (name: string, parameters = {}, options = {}): Promise<Json> => client.call(name, parameters, options);
}

describe("P12 agents do not see everything", () => {
  test("a cursor serves nothing that was read before a chat was hidden or codes were masked", async (t) => {
    const world = demoWorld();
    const chat = addGroup(world, "Длинный", [DEMO.people.ivan]);
    for (let count = 0; count < 10; count++) addMessage(world, chat, { text: "тайна ".repeat(500) });
    const box = await sandbox(t, { world, settings: { maskCodes: false } });
    const { read, fails } = await agent(t, box);
    for (const tighten of [() => box.configure({}), () => hide(box, chat.id)]) {
      const cursor = /cursor "(\w+)"/.exec(await read("messages_list", { chat: chat.id }))![1];
      assert.match(await read("messages_list", { chat: chat.id, cursor }), /тайна/);
      tighten();
      assert.match((await fails("messages_list", { chat: chat.id, cursor })).message, /expired/);
    }
  });

  test("someone met only in a hidden chat is found by no name", async (t) => {
    const world = demoWorld();
    const [secret, open] = ["Зебра Тайная", "Зебра Явная"].map((name) => addPerson(world, name));
    const [secretChat, openChat] = [secret!, open!].map(({ id }) => {
      const chat = addGroup(world, `Клуб ${id}`, [id]);
      addMessage(world, chat, { sender: id, text: "привет" });
      return chat.id;
    });
    const box = await sandbox(t, { world });
    const call = asAgent(box);
    for (const chat of [secretChat, openChat]) await call("messages.list", { chat });
    const found = async () => (await call("contacts.list", { search: "Зебра" })).items.map(({ id }: Json) => id);
    assert.deepEqual(await found(), [secret!.id, open!.id]);
    hide(box, secretChat!);
    assert.deepEqual(await found(), [open!.id]);
    assert.equal((await call("contacts.show", { person: "Зебра" })).id, open!.id);
  });

  test("the partner of a hidden dialog looks like any stranger", async (t) => {
    const box = await sandbox(t);
    const call = asAgent(box);
    const ties = async () => {
      const { status, phone, chatId } = await call("contacts.show", { person: DEMO.people.mother });
      return [status, phone, chatId].filter(Boolean).length;
    };
    assert.equal(await ties(), 3);
    hide(box, mother);
    assert.equal(await ties(), 0);
  });

  test("a repeated send id tells a right guess at a masked code from no wrong one", async (t) => {
    const box = await sandbox(t);
    const call = asAgent(box);
    const { sendId } = await call("messages.send", { chat: "0", text: "Код для входа: 482913" });
    const guess = (code: string) => call("messages.send", { chat: "0", text: `Код для входа: ${code}`, sendId });
    assert.deepEqual(await guess("111111"), await guess("482913"));
    assert.equal(box.max.writes.length, 1);
  });

  test("a send id that another device used copies no message out of its chat", async (t) => {
    const world = demoWorld();
    const secret = addMessage(world, world.chats[design]!, { sender: world.me, text: "тайна" });
    world.cids[77] = { chatId: design, messageId: secret.id };
    const box = await sandbox(t, { world });
    hide(box, design);
    const call = asAgent(box);
    for (const text of ["другое", "тайна"]) {
      await assert.rejects(call("messages.send", { chat: "0", text, sendId: "77" }), /belongs to another message/);
    }
    assert.doesNotMatch(JSON.stringify(await call("messages.list", { chat: "0" }, { offline: true })), /тайна/);
  });

  test("a moderation report quotes nothing that was forwarded from a hidden chat", async (t) => {
    const world = demoWorld();
    const secret = addMessage(world, world.chats[design]!, { text: "https://secret.example/plan" });
    const link = linkTo("FORWARD", world.chats[design]!, secret);
    addMessage(world, world.chats[neighbours]!, { sender: DEMO.people.sergey, text: "", link });
    const box = await sandbox(t, { world });
    const call = asAgent(box);
    const report = async () => JSON.stringify(await call("chats.moderate", { chat: neighbours }));
    assert.match(await report(), /"detail":"secret\.example"/);
    hide(box, design);
    assert.doesNotMatch(await report(), /secret\.example/);
  });
});

test("P4 sends to different chats do not share a slot by sharing a send id", async (t) => {
  const box = await sandbox(t, { settings: { sendsPerHour: 1 } });
  const send = (chatId: string) =>
    new Guard(box.data).perform(
      { action: "messages.send", words: ["send"], chatId, slots: 1, sendId: "77" },
      () => Promise.resolve(),
    );
  await send(mother);
  await assert.rejects(send(design), { code: "rate_limited" });
  await send(mother);
});

describe("P9 one yes is one action", () => {
  test("a run that is already watching asks for a yes as soon as confirm is set", async (t) => {
    const box = await sandbox(t);
    new GroupState(box.data.facts, neighbours).changeRules(() => ({ stopWords: ["казино"], words: "delete" }));
    let watching = false;
    const input = { chat: neighbours, watch: true, allowDangerous: true, sinceTime: "1m" };
    const run = box.call("chats.moderate", input, {
      onItem: () => assert.fail("It acted."),
      onNotice: (text) => watching ||= text.startsWith("Watching"),
    });
    await until(() => watching);
    box.configure({ confirm: true });
    box.max.receive(neighbours, { sender: DEMO.people.sergey, text: "казино" });
    await assert.rejects(run, { code: "confirmation_required" });
    assert.deepEqual(box.max.writes, []);
  });

  test("the plan of an unpin names the message, so a yes does not cover one pinned later", async (t) => {
    const box = await sandbox(t);
    const { id } = box.max.receive(neighbours, { text: "важное" });
    await box.call("messages.pin", { chat: neighbours, message: id });
    const { steps } = await box.call("messages.unpin", { chat: neighbours }, { dryRun: true });
    assert.deepEqual(steps[0].details, { message: id });
  });
});

test("P3 user:<number> is only ever an id, and never part of a name", async (t) => {
  const world = demoWorld();
  const box = await sandbox(t, { world });
  await box.call("contacts.show", { person: addPerson(world, "Агент 007").id });
  await assert.rejects(box.call("messages.send", { chat: "user:007", text: "a" }), { code: "not_found" });
  assert.deepEqual(box.max.writes, []);
});

test("P3 a dialog listed for one account opens none with a stranger once the profile has another", async (t) => {
  const box = await sandbox(t);
  const recipients = new ChatList(box.data.facts, "recipients");
  // The earlier account's dialog with someone has the id of this account's dialog with its mother.
  box.data.rememberAccount("555");
  recipients.add([mother, neighbours, "0"]);
  await assert.rejects(box.call("messages.send", { chat: "Мама", text: "a" }), { code: "confirmation_required" });
  assert.deepEqual([recipients.ids, box.max.writes], [[neighbours, "0"], []]);
});

test("P10 a hint's command stays in the profile that it was given in", async (t) => {
  const box = await sandbox(t);
  const work = localClient(new AccountWorkspace(box.profile("work")), { role: "agent" });
  const hint = (name: string, given: object): Promise<Json> =>
    work.call(name, { ...given }).catch(({ details }) => details.hint);
  assert.match(await hint("polls.vote", { chat: "0", message: "1" }), /`max work polls show`/);
  new ChatList(new Facts(box.data.state, "profile work"), "recipients").clear();
  assert.match(await hint("messages.send", { chat: "0", text: "a" }), /`max work recipients add 0`/);
  await work.close();
});
