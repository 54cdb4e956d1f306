import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { describe, it } from "node:test";
import { closedFilesReleased } from "../../core/store/driver.ts";
import { Database } from "../../core/store/sqlite.ts";
import { DEMO, emptyWorld } from "../../demo/account/mod.ts";
import { type Sandbox, sandbox } from "../support/sandbox.ts";
import { GROUP, historyWorld, inArchive, inMax, singles } from "./history-world.ts";

const filesWith = (box: Sandbox, text: string) => box.files().filter((path) => readFileSync(path).includes(text));

describe("P18 store clear", () => {
  it("leaves no byte of a chat's text, keeps the other chats and the journal, and the chat can be read again", async (t) => {
    const box = await sandbox(t);
    const chat = DEMO.chats.ivan;
    const words = Array.from({ length: 200 }, (_, n) => `${n.toString(36)}zqмаркер`);
    const sent = words.map((word) => box.max.receive(chat, `текст ${word}`));
    await box.call("store.fetch", { all: true });
    await box.call("messages.send", { chat, text: "своё zqмаркер" });
    assert.equal((await box.call("messages.search", { query: words[7] })).items.length, 1);
    box.max.edit(chat, sent[0]!.id, "правка");
    box.max.delete(chat, sent[1]!.id);
    const others = await box.call("messages.search", { query: "договорились" });

    await box.fails(7, ["store", "clear", "--chat", chat]);
    assert.ok((await box.json(["store", "clear", "--chat", chat, "--allow-dangerous"])).removed >= 200);
    assert.deepEqual(filesWith(box, "маркер"), []);
    assert.equal((await box.call("sends.list")).items.length, 1);
    const inOthers = ({ items }: typeof others) => items.filter((hit: { chatId: string }) => hit.chatId !== chat);
    assert.deepEqual(inOthers(await box.call("messages.search", { query: "договорились" })), inOthers(others));
    assert.equal((await box.call("store.status", { chat })).items[0].whole, false);
    assert.equal((await box.call("messages.list", { chat })).items.length, 20);
  });

  it("erases the chats that were left with their titles, and then everything", async (t) => {
    const box = await sandbox(t);
    box.max.rename(DEMO.chats.hike, "zqназвание");
    await box.json(["store", "fetch", "--all"]);
    box.data.archive().chats.update(DEMO.chats.hike, { left: true });
    await box.json(["store", "clear", "--left", "--allow-dangerous"]);
    assert.deepEqual(filesWith(box, "zqназвание"), []);
    assert.notDeepEqual(filesWith(box, "Мама"), []);
    await box.json(["store", "clear", "--allow-dangerous"]);
    assert.deepEqual(filesWith(box, "Мама"), []);
    assert.equal((await box.call("chats.show", { chat: "Мама" })).id, DEMO.chats.mother);
  });
});

describe("store backup and restore", () => {
  it("bring back what was cleared, without undoing later edits and deletions or reviving an approval", async (t) => {
    const box = await sandbox(t, { world: historyWorld(singles(40)) });
    await box.json(["store", "fetch", GROUP]);
    const archive = box.data.archive();
    archive.meta.set("approvals default", ["zqодобрение"]);
    const { path } = await box.json(["store", "backup", "copy.db"]);
    assert.equal(statSync(path).mode & 0o777, 0o600);
    assert.ok(!readFileSync(path).includes("zqодобрение"));
    await box.fails(2, ["store", "backup", "copy.db"]);

    await box.json(["store", "clear", "--allow-dangerous"]);
    const [first, second] = box.max.world.chats[GROUP]!.messages;
    const { id, time, text = "" } = box.max.edit(GROUP, second!.id, "правка");
    archive.messages.put([{ id, chatId: GROUP, time, text, editedAt: Date.now(), attachments: [] }]);
    archive.messages.remove(GROUP, [first!.id]);
    box.max.delete(GROUP, first!.id);
    assert.deepEqual(await box.json(["store", "restore", "copy.db"]), { added: 38 });
    assert.deepEqual(inArchive(box), inMax(box));
    const { items, unseen } = await box.call("messages.search", { query: "записи", chat: GROUP, all: true });
    assert.deepEqual([items.length, unseen.chatsWithHoles], [38, 0]);
  });

  it("refuse what is no backup of this account, and replace a damaged archive", async (t) => {
    const box = await sandbox(t, { world: historyWorld(singles(300)) });
    await box.json(["store", "fetch", GROUP]);
    const { path } = await box.json(["store", "backup"]);
    const good = readFileSync(path);
    const other = await sandbox(t, { world: emptyWorld({ me: "10000777" }) });
    await other.call("chats.list");
    assert.match((await other.fails(2, ["store", "restore", path])).message, /another account/);
    assert.match((await box.fails(2, ["store", "restore", box.write("notes.txt", "привет")])).message, /not a backup/);
    assert.match(
      (await box.fails(2, ["store", "restore", box.write("cut.db", good.subarray(0, 20_000))])).message,
      /damaged/,
    );
    const newer = new Database(box.write("newer.db", good));
    newer.exec("PRAGMA user_version = 99");
    newer.close();
    await closedFilesReleased();
    assert.match((await box.fails(3, ["store", "restore", "newer.db"])).message, /^newer.db was written by a newer/);

    assert.equal((await box.json(["store", "check"])).ok, true);
    const archivePath = box.data.archivePath();
    box.data.archive().database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    box.data.close();
    await closedFilesReleased();
    const bytes = readFileSync(archivePath);
    writeFileSync(archivePath, bytes.fill(0xff, bytes.length - 12_288));
    assert.match((await box.fails(3, ["store", "check"])).hint, /store restore/);
    assert.ok((await box.json(["store", "restore", path])).setAside);
    assert.deepEqual(inArchive(box), inMax(box));
    assert.deepEqual(readFileSync(path), good);
  });
});
