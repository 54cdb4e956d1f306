import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { ChatList } from "../../core/policy/chat-lists.ts";
import { addGroup, addPerson, DEMO, demoWorld, SAMPLE_PHOTO } from "../../demo/account/mod.ts";
import { type Json, sandbox } from "../support/sandbox.ts";
import { inputFile, journal, takeWrites } from "./support.ts";

const { chats, people, links } = DEMO;
const chat = chats.neighbours;
const ids = ({ items }: Json) => items.map(({ id }: Json) => id);

describe("joining and leaving", () => {
  it("inspects a link without joining or listing its chat, then joins and leaves", async (t) => {
    const box = await sandbox(t);
    const listed = async () => ids(await box.call("chats.list", { all: true })).includes(chats.bookClub);
    const found = await box.call("chats.inspect", { link: "max.ru/join/demo-book-club?utm=1" });
    assert.deepEqual([found.title, found.joined, await listed(), takeWrites(box)], ["Книжный клуб", false, false, []]);
    await box.call("chats.join", { link: links.bookClub });
    assert.equal(await listed(), true);
    await box.call("chats.leave", { chat: "Книжный" });
    assert.equal(await listed(), false);
    assert.deepEqual(takeWrites(box), [[57, { link: "join/demo-book-club" }], [58, { chatId: chats.bookClub }]]);
    await box.call("chats.join", { link: links.bookClub });
    assert.equal(await listed(), true);
  });

  it("says when a join waits for an admin", async (t) => {
    const box = await sandbox(t);
    assert.equal((await box.call("chats.join", { link: "@demo_urbanists" })).joinPending, true);
    assert.ok(!ids(await box.call("chats.list", { all: true })).includes(chats.closedChannel));
  });

  it("refuses what is no group's link, and a dialog where a group is meant", async (t) => {
    const box = await sandbox(t);
    for (const link of ["https://evil.test/join/abc", "news", "https://max.ru/demo_bank_bot"]) {
      await assert.rejects(box.call("chats.join", { link }), { code: "validation_error" });
    }
    await assert.rejects(box.call("chats.join", { link: "join/dead" }), { code: "not_found" });
    await assert.rejects(box.call("chats.leave", { chat: "Мама" }), { code: "validation_error" });
    assert.deepEqual(takeWrites(box), []);
  });
});

describe("creating and changing a group", () => {
  it("creates a group with each person once, and never repeats a lost attempt", async (t) => {
    const box = await sandbox(t);
    const created = await box.call("chats.create", { title: "Дача", people: ["Мама", "@olga_sm", people.olga] });
    assert.equal((await box.call("chats.show", { chat: "Дача" })).id, created.id);
    assert.deepEqual(takeWrites(box)[0]![1].message.attaches[0].userIds, [people.mother, people.olga]);
    box.max.intercept(64, (call) => call.drop(), { times: 1 });
    await assert.rejects(box.call("chats.create", { title: "Книги", channel: true }), { code: "outcome_unknown" });
    assert.equal(takeWrites(box).length, 1);
  });

  it("sends the title as theme, and one kind of change a request", async (t) => {
    const box = await sandbox(t);
    const photo = inputFile("a.jpg", SAMPLE_PHOTO);
    const updated = await box.call("chats.update", {
      chat,
      title: "Дом",
      photo,
      allCanPin: true,
      onlyAdminsAdd: false,
    });
    assert.deepEqual([updated.title, updated.options.ALL_CAN_PIN_MESSAGE], ["Дом", true]);
    const writes = takeWrites(box);
    assert.deepEqual(writes.map(([opcode]) => opcode), [55, 80, 55, 55]);
    assert.deepEqual(writes[0]![1], { chatId: chat, theme: "Дом" });
    assert.deepEqual(writes[3]![1].options, { ALL_CAN_PIN_MESSAGE: true, ONLY_ADMIN_CAN_ADD_MEMBER: false });
  });

  it("changes nothing when any part of the change is wrong", async (t) => {
    const box = await sandbox(t);
    const wrong = [{ title: " " }, { description: "я".repeat(401) }, { joinRequests: true }, {
      photo: inputFile("a.jpg", "text"),
    }];
    for (const part of wrong) {
      await assert.rejects(box.call("chats.update", { chat, title: "Дом", ...part }), { code: "validation_error" });
    }
    assert.deepEqual(takeWrites(box), []);
  });

  it("shows the link that MAX has now, and replaces it", async (t) => {
    const box = await sandbox(t);
    await box.call("chats.list");
    const stored = box.max.world.chats[chat]!;
    stored.link = "https://max.ru/join/changed-on-the-phone";
    assert.equal((await box.call("chats.link.show", { chat })).link, stored.link);
    const { link } = await box.call("chats.link.reset", { chat });
    assert.deepEqual([link, link.endsWith("phone")], [stored.link, false]);
  });

  it("lists events from under many messages, its own too", async (t) => {
    const box = await sandbox(t);
    for (let count = 0; count < 150; count++) box.max.receive(chat, { text: "шум", time: Date.now() - 60_000 + count });
    box.max.leave(chat, people.sergey);
    const { items } = await box.call("chats.events", { chat });
    assert.deepEqual(items.map(({ attachments }: Json) => attachments[0].event), ["joinByLink", "leave"]);
    await box.call("chats.members.remove", { chat, people: [people.spammer, people.ivan] });
    assert.equal((await box.call("chats.events", { chat })).items.length, 4);
  });
});

describe("members", () => {
  function crowd(size: number) {
    const world = demoWorld();
    const members = Array.from({ length: size - 1 }, (_, index) => addPerson(world, `Гость №${index}.`).id);
    addGroup(world, "Толпа", members);
    return world;
  }

  for (const [lastPage, size] of [["absent", 10_000], ["zero", 100], ["repeated", 120]] as const) {
    it(`lists ${size} members once each when the last marker is ${lastPage}`, async (t) => {
      const box = await sandbox(t, { world: crowd(size), readings: { lastPage } });
      const first = await box.call("chats.members.list", { chat: "Толпа" });
      assert.deepEqual([first.items.length, first.hasMore, box.max.opcodes().filter((code) => code === 59).length], [
        20,
        true,
        1,
      ]);
      const all = await box.call("chats.members.list", { chat: "Толпа", all: true });
      assert.deepEqual([all.items.length, new Set(ids(all)).size, all.hasMore], [size, size, false]);
    });
  }

  it("looks for a name among all the members, and only among them", async (t) => {
    const world = crowd(120);
    addPerson(world, "Гость №118. из другого чата", { inContacts: true });
    const box = await sandbox(t, { world });
    await assert.rejects(box.call("chats.members.remove", { chat: "Толпа", people: ["№11"] }), /matches 10 people/);
    await assert.rejects(box.call("chats.members.remove", { chat: "Толпа", people: ["Мама"] }), { code: "not_found" });
    const removed = await box.call("chats.members.remove", { chat: "Толпа", people: ["№118."] });
    const request = {
      chatId: removed.chat.id,
      userIds: [removed.people[0].id],
      operation: "remove",
      cleanMsgPeriod: 0,
    };
    assert.deepEqual([removed.people[0].name, takeWrites(box)], ["Гость №118.", [[77, request]]]);
  });

  it("makes and unmakes admins", async (t) => {
    const box = await sandbox(t);
    await box.call("chats.admins.add", { chat, people: ["Иван"], can: ["pin", "delete"] });
    await box.call("chats.admins.remove", { chat, people: ["Ильич"] });
    assert.deepEqual(takeWrites(box).map(([, { permissions }]) => permissions), [16 + 1024, undefined]);
    const { items } = await box.call("chats.admins.list", { chat });
    assert.deepEqual(items.map(({ id, role }: Json) => [id, role]), [[DEMO.me, "owner"], [people.ivan, "admin"]]);
  });

  it("forgets the last admin and the link when MAX leaves them out", async (t) => {
    const box = await sandbox(t, { readings: { emptyFields: "omitted" } });
    const admins = async () => ids(await box.call("chats.admins.list", { chat }));
    assert.equal((await admins()).length, 2);
    box.max.world.chats[chat]!.admins = {};
    delete box.max.world.chats[chat]!.link;
    assert.deepEqual(await admins(), [DEMO.me]);
    await assert.rejects(box.call("chats.link.show", { chat }), { code: "not_found" });
    assert.equal((await box.call("chats.show", { chat })).link, undefined);
  });

  it("answers only the requests that are named", async (t) => {
    const box = await sandbox(t);
    const chat = chats.ownChannel;
    box.max.requestToJoin(chat, people.newcomer);
    await assert.rejects(box.call("chats.requests.accept", { chat, people: [] }), { code: "validation_error" });
    await box.call("chats.requests.accept", { chat, people: ["Нина"] });
    assert.deepEqual(ids(await box.call("chats.requests.list", { chat })), [people.newcomer]);
    await box.call("chats.requests.decline", { chat, people: [people.newcomer] });
    assert.deepEqual(ids(await box.call("chats.requests.list", { chat })), []);
    assert.deepEqual(ids(await box.call("chats.members.list", { chat, search: "Нина" })), [people.applicant]);
  });
});

describe("P3 Recipients", () => {
  it("brings into a chat only people whose dialog is listed, and shows them history only when asked", async (t) => {
    const box = await sandbox(t);
    new ChatList(box.data.facts, "recipients").add([chat, chats.mother, people.olga]);
    const refused = { code: "confirmation_required" };
    await assert.rejects(box.call("chats.members.add", { chat, people: ["Мама", "@olga_sm"] }), refused);
    await assert.rejects(box.call("chats.members.add", { chat: chats.hike, people: ["Мама"] }), refused);
    await assert.rejects(box.call("chats.create", { title: "Дача", people: ["@olga_sm"] }), refused);
    await assert.rejects(box.call("chats.join", { link: links.bookClub }), refused);
    assert.deepEqual(takeWrites(box), []);
    await box.call("chats.members.add", { chat, people: ["Мама"] });
    await box.call("chats.members.add", { chat, people: ["Мама"], history: true });
    assert.deepEqual(takeWrites(box).map(([, { showHistory }]) => showHistory), [false, true]);
  });
});

describe("P4 The hourly limit", () => {
  it("counts each person added", async (t) => {
    const box = await sandbox(t, { settings: { sendsPerHour: 3 } });
    await box.call("chats.create", { title: "Дача", people: ["Мама", "@olga_sm"] });
    await assert.rejects(box.call("chats.members.add", { chat, people: ["Мама", "@olga_sm"] }), {
      code: "rate_limited",
    });
    await box.call("chats.members.add", { chat, people: ["Мама"] });
    assert.deepEqual((await journal(box)).map(({ outcome }) => outcome).sort(), ["refused", "sent", "sent"]);
  });
});

describe("folders", () => {
  it("creates, fills and deletes a folder", async (t) => {
    const box = await sandbox(t);
    await assert.rejects(box.call("chats.folders.create", { title: "я".repeat(21) }), { code: "validation_error" });
    await assert.rejects(box.call("chats.folders.delete", { folder: "Все" }), { code: "validation_error" });
    await box.call("chats.folders.create", { title: "Дом", chat: ["Соседи", "0"] });
    const folder = await box.call("chats.folders.update", { folder: "дом", add: ["Семья"], remove: ["Соседи"] });
    assert.deepEqual(ids({ items: folder.chats }), ["0", chats.family]);
    await box.call("chats.folders.delete", { folder: folder.id });
    assert.deepEqual((await box.call("chats.folders.list")).items.map(({ title }: Json) => title), ["Все", "Работа"]);
  });
});

describe("P12 Agents do not see everything", () => {
  it("leaves a hidden chat out of a folder that an agent reads, and in the folder that it renames", async (t) => {
    const box = await sandbox(t);
    const before = Object.assign(box.max.world.folders[1]!, { filters: [2], options: [1], favorites: [chats.work] });
    new ChatList(box.data.facts, "hidden").add([chats.work]);
    const agent = box.client({ role: "agent" });
    const change = { folder: "Работа", title: "Маяк" };
    const shown = [
      await agent.call("chats.folders.update", change, { dryRun: true }),
      await agent.call("chats.folders.update", change),
      await agent.call("chats.folders.list", {}),
    ];
    assert.ok(!JSON.stringify(shown).includes(chats.work));
    assert.deepEqual({ ...box.max.world.folders[1], updateTime: 0 }, { ...before, title: "Маяк", updateTime: 0 });
  });

  it("knows no hidden group by its id or its link, and no partner of a hidden dialog", async (t) => {
    const box = await sandbox(t);
    new ChatList(box.data.facts, "hidden").add([chat, chats.mother]);
    const agent = box.client({ role: "agent" });
    for (const name of ["members.list", "admins.list", "events", "link.show", "rules.show", "moderate", "leave"]) {
      await assert.rejects(agent.call(`chats.${name}`, { chat }), { code: "not_found" }, name);
    }
    await assert.rejects(agent.call("chats.inspect", { link: box.max.world.chats[chat]!.link }), { code: "not_found" });
    const shown = JSON.stringify([
      await agent.call("contacts.list", { all: true }),
      await agent.call("review", { all: true }),
    ]);
    assert.ok(![chat, chats.mother].some((id) => shown.includes(id)));
    assert.ok(!ids(await agent.call("contacts.list", { search: "Мама" })).includes(people.mother));
  });
});
