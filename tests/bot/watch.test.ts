import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { GroupState } from "../../core/moderation/group-state.ts";
import { CHATS, PEOPLE } from "../../demo/bot/mod.ts";
import { type Json, until } from "../support/sandbox.ts";
import { type BotRig, botRig } from "./rig.ts";

const ONCE = ["watch", "--once"];
const textsOf = (events: Json[]) => events.map(({ message }) => message?.text);
const stored = ({ data }: BotRig) =>
  textsOf(data.archive().messages.page(CHATS.marina, { limit: 99, from: "newest" }).map((message) => ({ message })));

async function quietRig(...options: Parameters<typeof botRig>): Promise<BotRig> {
  const rig = await botRig(...options);
  rig.max.state.updates = [];
  return rig;
}

/** Starts a command that goes on, and collects what it gives. */
function following(rig: BotRig, words: string[]) {
  const stop = new AbortController();
  const [items, notices]: [Json[], string[]] = [[], []];
  const options = {
    signal: stop.signal,
    onItem: (item: Json) => void items.push(item),
    onNotice: (text: string) => notices.push(text),
  };
  return { items, notices, stop: () => stop.abort(), ended: rig.run(words, options).catch((error) => error) };
}

describe("bot watch", () => {
  it("names the webhook, whichever way MAX answers a poll beside one", async (t) => {
    const rig = await botRig(t, { readings: { pollWithWebhook: "empty" } });
    await rig.run(["webhooks", "set", "https://example.com/max"]);
    const { notices, ended } = following(rig, ONCE);
    await ended;
    assert.match(notices.join(), /webhook/);
    rig.max.readings.pollWithWebhook = "refused";
    assert.match((await rig.refused("provider_error", ONCE)).details.hint, /webhook/);
  });

  it("remembers chats, their titles and callbacks, and gives each event once", async (t) => {
    const rig = await botRig(t);
    const notices: string[] = [];
    assert.deepEqual((await rig.run(["chats", "list"], { onNotice: (text) => notices.push(text) })).items, []);
    assert.match(notices[0]!, /bot watch --once/);
    const { items } = await rig.run(ONCE);
    assert.deepEqual([items.length, items.at(-1).payload, items.at(-1).chat], [10, "pickup:18", "Марина Лебедева"]);
    assert.deepEqual((await rig.run(["chats", "list"], { offline: true })).items.map(({ title }: Json) => title), [
      "Марина Лебедева",
      "Дина Сафина",
      "Клуб любителей хлеба",
      "Пекарня: смена",
      "Новости пекарни",
    ]);
    assert.deepEqual((await rig.run(ONCE)).items, []);
  });

  it("outlives a reset, a 502 with HTML and a 429, and ends on a 401", async (t) => {
    const rig = await quietRig(t);
    const html = (status: number) => ({ answer: { status, text: "<html>" } });
    for (const fault of [{ answer: "reset" } as const, html(502), html(429), html(200)]) {
      rig.max.fail("getUpdates", fault);
    }
    const { items, notices, ended } = following(rig, ["watch"]);
    await rig.max.heard("getUpdates", 5);
    rig.max.fail("getUpdates", html(401));
    rig.max.receive(CHATS.marina, PEOPLE.marina, { text: "вы тут?" });
    assert.equal((await ended).exitCode, 4);
    assert.deepEqual(textsOf(items), ["вы тут?"]);
    assert.match(notices.join("\n"), /HTTP 502.*Trying again[^]*no JSON.*Trying again/);
  });

  for (const withoutMarker of ["uncommitted", "latest"] as const) {
    for (const redelivers of [true, false]) {
      it(`loses nothing when stopped at the first of three (${withoutMarker}, redelivers: ${redelivers})`, async (t) => {
        const rig = await quietRig(t, { readings: { withoutMarker, redelivers } });
        await rig.run(ONCE);
        const texts = ["раз", "два", "три"];
        for (const text of texts) rig.max.receive(CHATS.marina, PEOPLE.marina, { text });
        await assert.rejects(rig.run(ONCE, { onItem: () => Promise.reject(new Error("The reader is gone.")) }));
        assert.deepEqual(stored(rig), texts);
        assert.deepEqual(textsOf((await rig.run(ONCE)).items), texts);
        assert.deepEqual([stored(rig), (await rig.run(ONCE)).items], [texts, []]);
      });
    }
  }

  it("moves no marker past a batch that could not be stored", async (t) => {
    const rig = await quietRig(t);
    await rig.run(ONCE);
    for (const text of ["раз", "два", "три"]) rig.max.receive(CHATS.marina, PEOPLE.marina, { text });
    const { database } = rig.data.archive();
    database.exec(
      "CREATE TRIGGER fault BEFORE INSERT ON messages WHEN new.text = 'два' BEGIN SELECT RAISE(ABORT, 'no'); END",
    );
    await assert.rejects(rig.run(ONCE));
    assert.deepEqual(stored(rig), []);
    database.exec("DROP TRIGGER fault");
    assert.deepEqual(textsOf((await rig.run(ONCE)).items), ["раз", "два", "три"]);
  });

  it("P21 loses no message to an unknown event, attachment or style, or to a missing part", async (t) => {
    const rig = await quietRig(t);
    const { max } = rig;
    max.emit({ update_type: "teleported", timestamp: 9e15, chat_id: CHATS.marina });
    max.emit({ update_type: "message_created", timestamp: 1 });
    const markup = [{ type: "spoiler", from: 1, length: 99 }];
    const first = max.receive(CHATS.marina, PEOPLE.marina, {
      text: "привет",
      markup,
      attachments: [{ type: "hologram" }],
    });
    max.emit(max.state.updates.at(-1)!);
    const link = { type: "forward", message: { mid: "mid.1", seq: "1", text: "без тела" } };
    max.emit({ update_type: "message_created", timestamp: 2, message: { ...first, body: null, link } });
    const { items } = await rig.run(ONCE);
    assert.deepEqual(items.map(({ type }: Json) => type), ["teleported", ...Array(3).fill("message_created")]);
    assert.deepEqual([items[2].message.text, items[2].message.attachments], ["привет", [{
      kind: "unknown",
      type: "hologram",
    }]]);
    assert.equal(items[3].message.forwarded.text, "без тела");
    assert.deepEqual(stored(rig), ["привет", ""]);
  });

  it("applies edits, deletions, new titles and the bot's removal", async (t) => {
    const rig = await botRig(t);
    const { max } = rig;
    const [timestamp, user] = [Date.now(), max.state.users[0]];
    const message = max.state.messages.find(({ body }) => body.mid === rig.mid("багета"))!;
    max.emit({
      update_type: "message_edited",
      timestamp,
      message: { ...message, body: { ...message.body, text: "Отмена" } },
    });
    max.emit({ update_type: "message_removed", timestamp, chat_id: CHATS.marina, message_id: rig.mid("К какому") });
    max.emit({ update_type: "chat_title_changed", timestamp, chat_id: CHATS.staff, user, title: "Ночная смена" });
    max.emit({ update_type: "bot_removed", timestamp, chat_id: CHATS.club, user, is_channel: false });
    await rig.run(ONCE);
    assert.deepEqual(stored(rig), ["Отмена"]);
    assert.deepEqual((await rig.run(["chats", "list", "--kind", "group"])).items.map(({ title }: Json) => title), [
      "Ночная смена",
    ]);
  });

  it("says that a webhook is in the way, and stops when the profile turns read-only", async (t) => {
    const rig = await quietRig(t);
    const { ended } = following(rig, ["watch"]);
    await rig.max.heard("getUpdates");
    rig.box.configure({ readOnly: true });
    rig.max.receive(CHATS.marina, PEOPLE.marina, { text: "а" });
    assert.equal((await ended).code, "permission_error");
    rig.box.configure({});
    await rig.run(["webhooks", "set", "https://пекарня.example/max"]);
    assert.match((await rig.refused("provider_error", ONCE)).details.hint, /webhook/);
  });
});

describe("a bot's moderation", () => {
  const moderate = ["chats", "moderate", CHATS.club];
  const members = ({ max }: BotRig) =>
    max.state.chats.find(({ chat_id }) => chat_id === CHATS.club)!.members.map(({ user_id }) => user_id);

  it("only reports until it is allowed to act, and spares admins", async (t) => {
    const rig = await botRig(t);
    new GroupState(rig.data.facts, CHATS.club).changeRules(() => ({ links: "remove" }));
    rig.max.receive(CHATS.club, PEOPLE.dina, { text: "Рецепт: https://hleb.example" });
    assert.deepEqual((await rig.run(moderate)).items.map(({ personId }: Json) => personId), [PEOPLE.spammer]);
    assert.deepEqual(rig.max.writes, []);
    await rig.run([...moderate, "--allow-dangerous"]);
    assert.deepEqual(rig.max.writes.map(({ operation }) => operation).sort(), ["deleteMessage", "removeMember"]);
  });

  it("is not held up by someone who has left already", async (t) => {
    const rig = await botRig(t);
    new GroupState(rig.data.facts, CHATS.club).changeRules(() => ({ links: "remove" }));
    rig.max.state.chats.find(({ chat_id }) => chat_id === CHATS.club)!.members.pop();
    await rig.run([...moderate, "--allow-dangerous"]);
    assert.deepEqual((await rig.journal()).map(({ outcome }) => outcome).sort(), ["failed", "sent"]);
    assert.deepEqual((await rig.run([...moderate, "--allow-dangerous"])).items, []);
  });

  it("takes a mention of a person for no link", async (t) => {
    const rig = await botRig(t);
    const markup = [{ type: "user_mention", from: 0, length: 4, user_id: PEOPLE.dina }];
    rig.max.receive(CHATS.club, PEOPLE.oleg, { text: "Дина, спасибо!", markup });
    const { items } = await rig.run(moderate);
    assert.deepEqual(items.map(({ messageId }: Json) => messageId), [rig.mid("Доход")]);
  });

  it("reports a forward that came with no id, and goes on to what it can delete", async (t) => {
    const rig = await botRig(t);
    new GroupState(rig.data.facts, CHATS.club).changeRules(() => ({ forwards: "delete", links: "delete" }));
    const link = { type: "forward", chat_id: CHATS.staff, message: rig.max.state.messages[0]!.body };
    const forward = rig.max.receive(CHATS.club, PEOPLE.oleg, { link, time: Date.now() - 10 * 3_600_000 });
    Object.assign(forward, { body: {} });
    const { items } = await rig.run([...moderate, "--allow-dangerous"]);
    assert.deepEqual(items.map(({ outcome }: Json) => outcome), ["reported", "done"]);
  });

  it("judges the joins that watch has stored", async (t) => {
    const rig = await quietRig(t);
    new GroupState(rig.data.facts, CHATS.club).changeRules(() => ({
      blockedNames: ["Марина"],
      blockedPeople: "remove",
    }));
    const [timestamp, user] = [Date.now(), rig.max.state.users[0]];
    rig.max.emit({ update_type: "user_added", timestamp, chat_id: CHATS.club, user, is_channel: false });
    await rig.run(ONCE);
    await rig.run([...moderate, "--allow-dangerous"]);
    assert.deepEqual(members(rig), [PEOPLE.dina, PEOPLE.bot, PEOPLE.oleg, PEOPLE.spammer]);
  });

  it("with --watch acts on new and edited messages, through a fault, and takes no events", async (t) => {
    const rig = await botRig(t);
    const { max } = rig;
    new GroupState(rig.data.facts, CHATS.club).changeRules(() => ({ links: "delete" }));
    const { items, stop, ended } = following(rig, [...moderate, "--watch", "--allow-dangerous"]);
    await until(() => items.length === 1);
    max.fail("getMessages", { answer: "reset" });
    max.receive(CHATS.club, PEOPLE.spammer, { text: "ещё https://spam.example" });
    await until(() => items.length === 2);
    max.state.messages.find(({ body }) => body.mid === rig.mid("ржаной"))!.body.text = "уже https://spam.example";
    await until(() => items.length === 3);
    stop();
    assert.equal((await ended).code, "cancelled");
    assert.deepEqual(
      rig.heard().filter((operation) => /delete|Updates/.test(operation)),
      Array(3).fill("deleteMessage"),
    );
  });
});
