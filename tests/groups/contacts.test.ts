import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { DEMO, SAMPLE_PHOTO } from "../../demo/account/mod.ts";
import { type Json, sandbox } from "../support/sandbox.ts";
import { inputFile, journal, takeWrites } from "./support.ts";

const { people } = DEMO;
const CSV = "Имя;Телефон\nГриша Маркер;8 (000) 000-00-14\nНикто;+7 000 999-99-99\n";

describe("contacts", () => {
  it("adds, renames, blocks, unblocks and removes a person", async (t) => {
    const box = await sandbox(t);
    const person = people.newcomer;
    const names = async (input = {}) =>
      (await box.call("contacts.list", { all: true, ...input })).items.map(({ name }: Json) => name);
    await box.call("contacts.add", { person });
    await box.call("contacts.rename", { person: "Григорий", firstName: "Гриша" });
    assert.ok((await names()).includes("Гриша"));
    await box.call("contacts.block", { person });
    assert.deepEqual(await names({ blocked: true }), ["Гриша", "Окна Недорого"]);
    assert.equal((await box.call("contacts.unblock", { person })).status, undefined);
    await box.call("contacts.remove", { person });
    assert.ok(!(await names()).includes("Гриша"));
    const writes = takeWrites(box).map(([, payload]) => payload);
    assert.deepEqual(writes.map(({ action }) => action), ["ADD", "UPDATE", "BLOCK", "UNBLOCK", "REMOVE"]);
    assert.equal(writes[1].lastName, null);
  });

  it("unblocks by name someone whom the login did not bring", async (t) => {
    const box = await sandbox(t);
    assert.equal((await box.call("contacts.unblock", { person: "окна" })).id, people.blocked);
  });

  for (const phoneLookupMiss of ["error", "empty"] as const) {
    it(`looks up a number, when MAX says "nobody" as ${phoneLookupMiss}`, async (t) => {
      const box = await sandbox(t, { readings: { phoneLookupMiss } });
      assert.equal((await box.call("contacts.lookup", { phone: "8 000 000-00-14" })).id, people.newcomer);
      await assert.rejects(box.call("contacts.lookup", { phone: "+70009999999" }), { code: "not_found" });
    });
  }

  it("imports a file in one request, and nothing of a file with a bad row", async (t) => {
    const box = await sandbox(t);
    await assert.rejects(box.call("contacts.import", { file: inputFile("a.csv", `${CSV}Олег;12\n`) }), /line 4/);
    const { items } = await box.call("contacts.import", { file: inputFile("a.csv", CSV) });
    assert.deepEqual(items.map(({ found, personId }: Json) => [found, personId]), [[true, people.newcomer], [
      false,
      undefined,
    ]]);
    const contactList = { "+70000000014": { firstName: "Гриша Маркер" }, "+70009999999": { firstName: "Никто" } };
    assert.deepEqual(takeWrites(box), [[21, { contactList }]]);
  });
});

describe("the account", () => {
  it("sends the whole name back with any change, and keeps a removed last name removed", async (t) => {
    const box = await sandbox(t);
    await box.call("account.update", { description: "В отпуске" });
    assert.equal((await box.call("account.update", { lastName: "" })).name, "Анна");
    await box.call("account.update", { photo: inputFile("me.jpg", SAMPLE_PHOTO) });
    const [described, , slot, pictured] = takeWrites(box).map(([, payload]) => payload);
    assert.deepEqual(described, { firstName: "Анна", lastName: "Соколова", description: "В отпуске" });
    assert.deepEqual([slot.profile, pictured.lastName, pictured.avatarType], [true, undefined, "USER_AVATAR"]);
  });

  it("ends the other sessions only with both flags, and keeps the token that comes back", async (t) => {
    const box = await sandbox(t, { token: "stored", readings: { endSessionsRotatesToken: true } });
    const first = box.client();
    await assert.rejects(first.call("account.sessions.end", { others: true }), { code: "confirmation_required" });
    await assert.rejects(first.call("account.sessions.end", { yes: true }), { code: "validation_error" });
    assert.equal(box.max.logins.length, 0);
    await first.call("account.sessions.end", { others: true, yes: true });
    await first.close();
    assert.deepEqual((await box.call("account.sessions.list")).items.map(({ current }: Json) => current), [true]);
  });
});

describe("P17 A phone number stays private", () => {
  it("is read from stdin and never from the command line", async (t) => {
    const box = await sandbox(t);
    const refused = await box.fails(2, ["contacts", "lookup", "+70000000014"]);
    const found = await box.json(["contacts", "lookup"], { stdin: "+7 000 000-00-14\n" });
    assert.equal(found.id, people.newcomer);
    assert.doesNotMatch(JSON.stringify([refused, found]), /0000000014/);
  });

  it("is in no result, plan, error or journal row, which holds no name either", async (t) => {
    const box = await sandbox(t);
    const file = inputFile("a.csv", CSV);
    const calls: Parameters<typeof box.call>[] = [
      ["contacts.import", { file }, { dryRun: true }],
      ["contacts.import", { file }],
      ["contacts.show", { person: people.newcomer }],
      ["contacts.add", { person: "+70000000014" }],
      ["contacts.lookup", { phone: "+70009999999" }],
      ["contacts.lookup", { phone: "0009999999" }],
      ["contacts.rename", { person: people.newcomer, firstName: "Маркер" }],
      ["chats.folders.create", { title: "Маркер" }],
    ];
    for (const call of calls) {
      assert.doesNotMatch(JSON.stringify(await box.call(...call).catch((error) => error)), /0000000014|0009999999/);
    }
    assert.deepEqual(
      (await journal(box)).map(({ kind, chatId }) => [kind, chatId ?? null]),
      Array(3).fill(["account", null]),
    );
    for (const path of box.files().filter((path) => !path.includes("archives"))) {
      assert.doesNotMatch(readFileSync(path, "utf8"), /0000000014|0009999999|Маркер/, path);
    }
  });
});
