import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { indexAside } from "../../core/actions/store/index-aside.ts";
import { fileSink } from "../../core/media/save.ts";
import { indexBacklog } from "../../core/store/search/indexer.ts";
import { DEMO } from "../../demo/account/mod.ts";
import { type Json, sandbox } from "../support/sandbox.ts";

describe("messages search", () => {
  it("answers from the archive alone, with highlights, neighbours, filters and what it could not see", async (t) => {
    const box = await sandbox(t);
    const chat = DEMO.chats.ivan;
    for (const text of ["до", "Жёлтые зонтики привезли", "после"]) box.max.receive(chat, text);
    await box.call("store.fetch", { chat });
    await box.call("messages.send", { chat: "0", text: "купить зонтик" });
    box.max.requests.length = 0;
    const texts = async (filters: object) =>
      (await box.call("messages.search", { query: "зонтик", ...filters })).items.map(({ text }: Json) => text);

    const { items: [hit], unseen, correctedQuery } = await box.call("messages.search", {
      query: "pjynbr",
      chat,
      context: 1,
    });
    assert.equal(correctedQuery, "зонтик");
    assert.deepEqual([hit.highlights, hit.before[0].text, hit.after[0].text], [
      [{ from: 7, length: 7 }],
      "до",
      "после",
    ]);
    assert.deepEqual([unseen.chatsWithHoles, unseen.chatsSearched], [0, 1]);
    assert.deepEqual(await texts({}), ["купить зонтик", hit.text]);
    assert.deepEqual(await texts({ from: "me" }), ["купить зонтик"]);
    assert.deepEqual(await texts({ from: hit.sender }), [hit.text]);
    assert.deepEqual(await texts({ untilTime: hit.time }), []);
    assert.deepEqual(await texts({ has: ["photo"] }), []);
    await assert.rejects(texts({ from: "Никто" }), { code: "not_found" });
    assert.deepEqual(box.max.opcodes(), []);

    const { stdout, stderr } = await box.run(["messages", "search", "зонтики", "желтые", "--exact"]);
    assert.match(stdout, /Жёлтые зонтики/);
    assert.match(stderr, /\d+ of \d+ chats are not held whole\. `max store fetch --all`/);
  });

  it("leaves a large backlog to another process", async (t) => {
    const box = await sandbox(t);
    await box.call("chats.list");
    const archive = box.data.archive();
    const record = (n: number) => ({ id: String(n), chatId: "0", time: n, text: `слово ${n}`, attachments: [] });
    archive.messages.put(Array.from({ length: 3000 }, (_, n) => record(n)));
    const indexing = indexAside({ archive, profile: box.profile() });
    assert.ok(indexBacklog(archive) >= 3000);
    await indexing;
    assert.equal(indexBacklog(archive), 0);
  });
});

describe("P12 the archive's commands", () => {
  it("show an agent no hidden chat, not even in a count, and no code", async (t) => {
    const box = await sandbox(t);
    box.max.receive(DEMO.chats.mother, "Код: 771204, зонтик");
    box.max.receive(DEMO.chats.ivan, "тайный зонтик");
    const { items: chats } = await box.call("store.fetch", { all: true });
    await box.json(["hidden", "add", DEMO.chats.ivan, "--offline"]);
    const agent = box.client({ role: "agent" });
    const call = (name: string, parameters = {}): Promise<Json> =>
      agent.call(name, parameters, { save: fileSink(box.home) });

    const found = await call("messages.search", { query: "зонтик" });
    assert.deepEqual(found.items.map(({ text }: Json) => text), ["Код: ••••••, зонтик"]);
    assert.equal(found.unseen.chatsSearched, chats.length - 1);
    assert.deepEqual((await call("messages.search", { query: "771204" })).items, []);
    assert.equal((await box.call("messages.search", { query: "771204" })).items.length, 1);
    assert.equal((await call("store.status")).totals.chats, chats.length - 1);
    await assert.rejects(call("store.status", { chat: DEMO.chats.ivan }), { code: "not_found" });
    const text = readFileSync((await call("store.export", { all: true })).items[0].path, "utf8");
    assert.deepEqual(["зонтик", "тайный", "771204"].map((word) => text.includes(word)), [true, false, false]);
  });
});
