import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import type { MaxError } from "../../core/errors.ts";
import { openSecrets } from "../../core/profile/secrets/mod.ts";
import { DEMO, generateWorld, type Readings } from "../../demo/account/mod.ts";
import { type Json, type Sandbox, sandbox, until } from "../support/sandbox.ts";

/** A call in a process of its own, as far as the account can tell. */
async function once(box: Sandbox, name: string, parameters = {}, notices: string[] = []): Promise<Json> {
  const client = box.client();
  try {
    return await client.call(name, parameters, { onNotice: (text) => notices.push(text) });
  } finally {
    await client.close();
  }
}

const count = (box: Sandbox, opcode: number) => box.max.opcodes().filter((one) => one === opcode).length;
const chatOf = async (box: Sandbox, id: string) =>
  (await box.call("chats.list", { all: true })).items.find((chat: Json) => chat.id === id);

describe("the chat list", () => {
  const readings: Partial<Readings>[] = [
    {},
    { lastPage: "zero", chatPageSize: 1 },
    { lastPage: "repeated", chatPageSize: 7 },
    { chatPageMarker: false, chatPageSize: 26, ids: "string" },
  ];
  for (const reading of readings) {
    it(`is whole when paging reads as ${JSON.stringify(reading)}`, async (t) => {
      const world = generateWorld({ seed: 1, chats: 90, people: 90, messages: 200 });
      const box = await sandbox(t, { world, readings: reading });
      const { items } = await box.call("chats.list", { all: true });
      assert.deepEqual(items.map(({ id }: Json) => id).sort(), Object.keys(world.chats).sort());
    });
  }

  it("is fetched whole once, and later only as far back as it changed", async (t) => {
    const world = generateWorld({ seed: 2, chats: 300, people: 300, messages: 600 });
    const box = await sandbox(t, { world });
    const oldest = (await once(box, "chats.list", { all: true })).items.filter(({ id }: Json) => id !== "0").slice(-20);
    for (const { id } of oldest) box.max.receive(id, "снова здесь");
    box.max.requests.length = 0;
    const { items } = await once(box, "chats.list");
    assert.deepEqual(items.map(({ id }: Json) => id).sort(), oldest.map(({ id }: Json) => id).sort());
    assert.equal(count(box, 53), 1);
  });

  it("notices what was read on the phone, and what was left, while no command ran", async (t) => {
    const world = generateWorld({ seed: 3, chats: 60, people: 60, messages: 300 });
    const box = await sandbox(t, { world });
    const { items } = await once(box, "chats.list", { all: true });
    const read = items.findLast(({ unread }: Json) => unread > 0).id;
    const left = items.find(({ kind }: Json) => kind === "group").id;
    box.max.readElsewhere(read);
    delete world.chats[left];
    assert.equal((await chatOf(box, read)).unread, 0);
    assert.equal(await chatOf(box, left), undefined);
  });

  it("P19 is read again for a write by name, since a rename need not move a chat up", async (t) => {
    const world = generateWorld({ seed: 4, chats: 60, people: 60, messages: 300 });
    const box = await sandbox(t, { world });
    const { items } = await once(box, "chats.list", { all: true, kind: ["group"] });
    const [first, second] = items.filter(({ unread }: Json) => unread === 0).slice(-2).map(({ id }: Json) =>
      world.chats[id]
    );
    first.title = "Новое имя";
    assert.equal((await once(box, "chats.show", { chat: "новое имя" })).id, first.id);
    second.title = "Новое имя";
    await assert.rejects(once(box, "messages.send", { chat: "новое имя", text: "да" }), { code: "validation_error" });
    assert.deepEqual(box.max.writes, []);
  });

  it("does not hide a group that MAX shows when asked by id", async (t) => {
    const world = generateWorld({ seed: 5, chats: 60, people: 60, messages: 300 });
    const box = await sandbox(t, { world });
    box.max.intercept(53, () => ({ chats: [] }));
    const listed = (await box.call("chats.list", { all: true })).items.map(({ id }: Json) => id);
    const chat = Object.keys(world.chats).find((id) => id.startsWith("-") && !listed.includes(id));
    assert.equal((await box.call("chats.show", { chat })).id, chat);
    await assert.rejects(box.call("chats.show", { chat: "-1" }), { code: "not_found" });
  });

  it("follows pushes without a request", async (t) => {
    const box = await sandbox(t, { readings: { repeatPushes: true } });
    const { mother, work } = DEMO.chats;
    const { unread } = await chatOf(box, mother);
    box.max.requests.length = 0;
    box.max.receive(mother, "ещё одно");
    box.max.readElsewhere(work);
    box.max.mute(mother);
    await until(async () => (await chatOf(box, mother)).muted);
    assert.deepEqual([(await chatOf(box, mother)).unread, (await chatOf(box, work)).unread], [unread + 1, 0]);
    assert.equal((await box.call("messages.list", { chat: mother, limit: 1 })).items[0].text, "ещё одно");
  });
});

describe("what MAX does not push", () => {
  it("a chat is read once it comes with neither a count nor read marks", async (t) => {
    const box = await sandbox(t);
    const [{ id, kind }] = (await once(box, "chats.list", { unread: true })).items;
    box.max.intercept(
      19,
      (call) => ({ ...call.apply(), chats: [{ id, type: kind === "dialog" ? "DIALOG" : "CHAT" }] }),
    );
    assert.equal((await once(box, "chats.show", { chat: id })).unread, 0);
  });

  it("the newest messages are read although the login's time lags behind them", async (t) => {
    const box = await sandbox(t);
    const chat = DEMO.chats.mother;
    await once(box, "chats.list");
    box.max.receive(chat, "только что");
    box.max.intercept(19, (call) => ({ ...call.apply(), time: 1, chats: [], chatMarker: 0, messages: {} }));
    assert.equal((await once(box, "messages.list", { chat })).items.at(-1).text, "только что");
  });

  it("a person's new name is shown", async (t) => {
    const box = await sandbox(t);
    const person = DEMO.people.mother;
    await once(box, "contacts.show", { person });
    box.max.intercept(19, (call) => ({ ...call.apply(), contacts: [] }));
    box.max.intercept(32, () => ({ contacts: [{ id: person, names: [{ type: "ONEME", firstName: "Иная" }] }] }));
    assert.equal((await once(box, "contacts.show", { person })).name, "Иная");
  });

  it("a sent message is whole although the answer gives only its id", async (t) => {
    const box = await sandbox(t);
    box.max.intercept(64, (call) => ({ message: { id: (call.apply().message as Json).id } }));
    const { message } = await box.call("messages.send", { chat: "0", text: "привет" });
    assert.deepEqual([message.text, message.senderId], ["привет", box.max.world.me]);
  });
});

describe("P23 gentle on the account", () => {
  it("presents one device id over ten starts, and tells of MAX's terms once", async (t) => {
    const box = await sandbox(t);
    const notices: string[] = [];
    for (let start = 0; start < 10; start++) await once(box, "account.show", {}, notices);
    assert.equal(new Set(box.max.logins.map(({ deviceId }) => deviceId)).size, 1);
    assert.equal(notices.filter((text) => text.includes("4.3.7")).length, 1);
  });

  it("goes on when MAX calls the claimed version outdated, and names the setting", async (t) => {
    const box = await sandbox(t);
    box.max.intercept(6, ({ apply }) => ({ ...apply(), "app-update-type": 1 }));
    const notices: string[] = [];
    assert.equal((await once(box, "account.show", {}, notices)).id, DEMO.me);
    assert.match(notices.join(), /outdated.*webAppVersion/);
  });

  it("tries a revoked token once, and a new one at once", async (t) => {
    const box = await sandbox(t);
    box.max.revokeToken();
    for (let run = 0; run < 4; run++) await assert.rejects(once(box, "chats.list"), { code: "authentication_error" });
    assert.equal(count(box, 19), 1);
    box.max.world.tokens.push(box.env.MAX_TOKEN = "another-token");
    await once(box, "chats.list");
  });

  it("makes no login during the pause after a flood, whatever the token, and then pauses longer", async (t) => {
    const box = await sandbox(t);
    box.max.intercept(19, (call) => call.refuse("error.limit.violate"));
    const retryAt = async () => {
      const error: MaxError = await once(box, "chats.list").catch((error) => error);
      assert.equal(error.code, "rate_limited");
      return Date.parse(error.details.retryAt!);
    };
    const first = await retryAt();
    box.env.MAX_TOKEN = "another-token";
    for (let run = 0; run < 5; run++) assert.equal(await retryAt(), first);
    assert.equal(count(box, 6), 1);
    box.data.facts.update<{ since: number }>("login pause", (pause) => ({ ...pause, since: 0 }));
    assert.ok(await retryAt() >= first + 4 * 60_000);
  });

  it("keeps one pace across processes, and lets a waiting command be cancelled", async (t) => {
    const box = await sandbox(t, { settings: { requestsPerMinute: 1 } });
    for (let run = 0; run < 31; run++) await once(box, "account.show");
    box.max.requests.length = 0;
    const cancel = new AbortController();
    const waiting = box.call("account.show", {}, { signal: cancel.signal, onNotice: () => cancel.abort() });
    await assert.rejects(waiting, { code: "cancelled" });
    assert.deepEqual(box.max.opcodes(), []);
  });

  it("has one connection at a time without a server, handed on when its holder is idle", async (t) => {
    const box = await sandbox(t);
    const online: number[] = [];
    box.max.intercept(19, () => void online.push(box.max.online()));
    await Promise.all([1, 2, 3].map(() => box.client().call("account.show", {})));
    assert.deepEqual(online, [0, 0, 0]);
  });
});

describe("a token that MAX replaces", () => {
  it("P14 is saved before the command succeeds", async (t) => {
    const box = await sandbox(t, { token: "stored" });
    const token = box.max.rotateToken();
    await box.call("account.show");
    assert.equal((await openSecrets(box.profile()).read(box.profile().secretEntry))?.token, token);
  });

  it("P15 is one remark and in no file, when it came from the environment", async (t) => {
    const box = await sandbox(t);
    const token = box.max.rotateToken();
    const notices: string[] = [];
    await once(box, "account.show", {}, notices);
    assert.equal(notices.filter((text) => text.includes("MAX_TOKEN")).length, 1);
    assert.deepEqual(box.files().filter((path) => readFileSync(path).includes(token)), []);
  });
});

describe("a lost connection", () => {
  it("costs a read nothing", async (t) => {
    const box = await sandbox(t);
    box.max.intercept(49, (call) => call.drop(), { times: 1 });
    assert.ok((await box.call("messages.list", { chat: DEMO.chats.mother })).items.length > 0);
    assert.equal(box.max.logins.length, 2);
  });

  it("leaves nothing trusted that it had checked", async (t) => {
    const box = await sandbox(t);
    const chat = DEMO.chats.mother;
    const { id } = (await box.call("messages.list", { chat })).items.at(-1);
    box.max.dropConnections();
    await until(() => box.max.online() === 0);
    box.max.edit(chat, id, "исправлено");
    await until(async () => (await box.call("messages.list", { chat })).items.at(-1).text === "исправлено");
  });
});
