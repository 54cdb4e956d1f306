import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { ProfileLock } from "../../core/account/lock.ts";
import { ChatList } from "../../core/policy/chat-lists.ts";
import { BrowserTab } from "../../core/serve/browser-tab.ts";
import { openClient } from "../../core/serve/open.ts";
import { serve } from "../../core/serve/server.ts";
import { erase } from "../../core/store/erase.ts";
import { sleep } from "../../core/waiting.ts";
import { DEMO, generateWorld } from "../../demo/account/mod.ts";
import { type Json, sandbox, until } from "../support/sandbox.ts";
import { served, watching } from "./rig.ts";

const { mother, ivan, work, codes } = DEMO.chats;
const TAB_READS = [272, 302, 163, 27, 27, 27, 27];
const texts = (events: Json[]) => events.map(({ text }) => text);

describe("a warm server", () => {
  it("answers lists and the inbox with no request, and sends a text with one", async (t) => {
    const { box, call } = await served(t);
    await call("messages.list", { chat: ivan });
    box.max.requests.length = 0;
    const { id } = box.max.receive(ivan, "новое");
    await until(() => box.data.archive().messages.get(ivan, id));
    await call("chats.list");
    assert.ok(texts((await call("inbox", { all: true })).items).includes("новое"));
    assert.equal(texts((await call("messages.list", { chat: ivan })).items).at(-1), "новое");
    assert.deepEqual(box.max.opcodes(), []);
    await call("messages.send", { chat: "Мама", text: "привет" });
    assert.deepEqual(box.max.opcodes(), [64]);
  });

  it("catches up on an edit, a deletion and 50 messages that it missed", async (t) => {
    const { box, call, caughtUp } = await served(t);
    const [first, second] = (await call("messages.list", { chat: work, all: true })).items;
    box.max.dropConnections();
    await until(() => box.max.online() === 0);
    box.max.edit(work, first.id, "исправлено");
    box.max.delete(work, second.id);
    for (let number = 0; number < 50; number++) box.max.receive(work, `пропущено ${number}`);
    await caughtUp(2);
    const held = box.data.archive().messages.page(work, { limit: Infinity, from: "oldest" });
    const gist = ({ id, text }: Json) => [id, text ?? ""];
    assert.deepEqual(held.map(gist), box.max.world.chats[work]!.messages.map(gist));
  });

  it("leaves when it has been idle, but not under a watcher", async (t) => {
    const { client, log, ended } = await served(t, { server: { idleMs: 700, background: true } });
    const watcher = await watching(client());
    await new Promise((resolve) => setTimeout(resolve, 1300));
    assert.ok(log.every(({ event }) => !event.startsWith("stopped")));
    watcher.stop();
    await ended;
    assert.match(log.at(-1)!.event, /idle/);
  });
});

describe("P22 what only the server sends", () => {
  it("is the tab's reads after each login, with their markers, and its one event once", async (t) => {
    const { box, caughtUp } = await served(t, { server: { tab: new BrowserTab(0) } });
    await until(() => box.max.opcodes().includes(5));
    assert.deepEqual(box.max.opcodes().slice(0, 9), [6, 19, ...TAB_READS]);
    box.max.dropConnections();
    await caughtUp(2);
    assert.deepEqual(box.max.opcodes().filter((opcode) => [5, ...TAB_READS].includes(opcode)), [
      ...TAB_READS,
      5,
      ...TAB_READS,
    ]);
    const folderReads = box.max.requests.filter(({ opcode }) => opcode === 272) as Json[];
    assert.deepEqual(folderReads.map(({ payload }) => Number(payload.folderSync) > 0), [false, true]);
  });

  it("is sent by no command that connects by itself", async (t) => {
    const box = await sandbox(t);
    await box.call("messages.send", { chat: "0", text: "привет" });
    assert.deepEqual(box.max.opcodes(), [6, 19, 64]);
  });
});

describe("watch", () => {
  it("tells each message once and in order, across a lost connection, and marks nothing read", async (t) => {
    const { box, client } = await served(t, { readings: { repeatPushes: true } });
    const { events, notices } = await watching(client());
    box.max.receive(mother, "до");
    await until(() => events.length === 1);
    box.max.dropConnections();
    await until(() => notices.some((text) => text.includes("down")));
    box.max.receive(ivan, "во время");
    box.max.receive(mother, "и ещё");
    await until(() => events.length === 3);
    box.max.receive(mother, "после");
    await until(() => events.length === 4);
    assert.deepEqual(texts(events), ["до", "во время", "и ещё", "после"]);
    assert.deepEqual([events[0].chat, events[0].sender, box.max.writes], ["Мама", "Мама", []]);
  });

  it("tells edits, deletions and reactions only when asked", async (t) => {
    const { box, client } = await served(t, { readings: { deletionPush: 142, editPush: 67 } });
    const [plain, all] = [
      await watching(client(), { limit: 2 }),
      await watching(client(), { chat: "Мама", events: true }),
    ];
    const { id } = box.max.receive(mother, "раз");
    box.max.edit(mother, id, "два");
    box.max.react(mother, id, DEMO.people.mother, "👍");
    box.max.delete(mother, id);
    box.max.receive(ivan, "три");
    await plain.ended;
    await until(() => all.events.length === 4);
    assert.deepEqual(texts(plain.events), ["раз", "три"]);
    assert.deepEqual(all.events.map(({ event }) => event), ["message", "edited", "reactions", "deleted"]);
  });

  it("P12 shows an agent no code, and nothing of a chat hidden meanwhile", async (t) => {
    const { box, client } = await served(t);
    const { events } = await watching(client({ role: "agent" }), { events: true });
    new ChatList(box.data.facts, "hidden").add([mother]);
    box.max.delete(mother, box.max.receive(mother, "личное").id);
    box.max.receive(codes, "Код для входа: 731904");
    await until(() => events.length > 0);
    assert.deepEqual(events.map(({ chatId }) => chatId), [codes]);
    assert.doesNotMatch(JSON.stringify(events), /731904/);
  });

  it("loses nothing to a slow reader, who holds nobody else up", async (t) => {
    const { box, client, call } = await served(t);
    let resume = () => {};
    const stalled = new Promise<void>((resolve) => resume = resolve);
    const { events } = await watching(client(), {}, () => stalled);
    const sent = Array.from({ length: 2500 }, (_, number) => box.max.receive(ivan, `сообщение ${number}`));
    await until(() => box.data.archive().messages.get(ivan, sent.at(-1)!.id));
    assert.equal((await call("chats.list", { limit: 1 })).items[0].id, ivan);
    assert.equal(events.length, 1);
    resume();
    await until(() => events.length === sent.length);
    assert.deepEqual(texts(events), texts(sent));
  });

  it("fails when its reader does, on the last message too", async (t) => {
    const { box, client } = await served(t);
    const { ended } = await watching(client(), { limit: 1 }, () => Promise.reject(new Error("cannot print")));
    box.max.receive(mother, "последнее");
    assert.equal((await ended)?.message, "cannot print");
  });

  it("P23 ends with one clear error when MAX logs the session out, and nothing logs in again", async (t) => {
    const { box, client, ended } = await served(t);
    const watcher = await watching(client());
    box.max.logOut();
    assert.equal((await watcher.ended).code, "authentication_error");
    assert.equal((await ended as Json).code, "authentication_error");
    await assert.rejects(box.call("chats.list"), { code: "authentication_error" });
    assert.equal(box.max.opcodes().filter((opcode) => opcode === 6).length, 1);
  });

  it("without a server, lets another command have the connection and misses nothing", async (t) => {
    const box = await sandbox(t);
    const { events } = await watching(box.client());
    const other = box.client();
    await other.call("messages.send", { chat: mother, text: "мимо" });
    await other.close();
    await until(() => events.length > 0);
    assert.deepEqual(texts(events), ["мимо"]);
  });

  it("without a server, logs in once more for a whole run of other commands", async (t) => {
    const box = await sandbox(t);
    const { events } = await watching(box.client());
    const online: number[] = [];
    box.max.intercept(19, () => void online.push(box.max.online()));
    for (const text of ["раз", "два", "три"]) {
      const other = box.client();
      await other.call("messages.send", { chat: mother, text });
      await sleep(600);
      await other.close();
      await sleep(100);
    }
    await until(() => events.length === 3);
    assert.deepEqual(online, [0, 0, 0, 0]);
  });

  it("moves to a server that takes the connection from it, and misses nothing", async (t) => {
    const box = await sandbox(t, { token: "stored" });
    const client = openClient(box.profile(), { role: "owner" }, { serve: false });
    const { events, notices, ended } = await watching(client, { limit: 3 });
    box.max.receive(mother, "до");
    await until(() => events.length === 1);
    const stop = new AbortController();
    const server = serve(box.profile(), { signal: stop.signal });
    await until(() => notices.some((text) => text.includes("down")));
    box.max.receive(ivan, "во время");
    try {
      await until(() => events.length === 2);
      box.max.receive(mother, "после");
      assert.equal(await ended, null);
    } finally {
      stop.abort();
      await Promise.all([server, client.close()]);
    }
    assert.deepEqual([texts(events), box.max.logins.splice(0).length], [["до", "во время", "после"], 2]);
  });
});

describe("without a server", () => {
  it("a fetch makes way for a send between its pages, and goes on", async (t) => {
    const box = await sandbox(t, { world: generateWorld({ seed: 1, chats: 3, people: 3, messages: 900 }) });
    const sender = box.client();
    let sent: Promise<unknown> | undefined;
    box.max.intercept(49, async () => {
      sent ??= sender.call("messages.send", { chat: "0", text: "срочно" });
      await until(() => box.max.logins.length > 1 || new ProfileLock(box.profile()).isAskedFor("command"));
    });
    const { hasMore } = await box.call("store.fetch", { all: true });
    await sent;
    const opcodes = box.max.opcodes();
    assert.ok(opcodes.indexOf(64) < opcodes.lastIndexOf(49));
    assert.deepEqual([hasMore, box.max.logins.length], [false, 3]);
  });

  it("P10 a watch ends rather than tell of another account that the profile has logged in to", async (t) => {
    const box = await sandbox(t);
    const { ended } = await watching(box.client());
    box.max.intercept(19, () => ({ profile: { contact: { id: 777 } } }));
    box.max.dropConnections();
    assert.match((await ended).message, /another account/);
  });

  it("a process that lives on trusts nothing that `store clear` has taken from under it", async (t) => {
    const box = await sandbox(t);
    const chats = await box.call("chats.list");
    await box.call("messages.list", { chat: mother, all: true });
    erase(box.data.archive(), "everything");
    assert.deepEqual(await box.call("chats.list"), chats);

    await box.call("messages.list", { chat: mother, all: true });
    erase(box.data.archive(), [mother]);
    const { id } = box.max.receive(mother, "после");
    await until(() => box.max.online() === 0 || box.data.archive().messages.get(mother, id));
    assert.equal((await box.call("store.status", { chat: mother })).items[0].whole, false);
  });
});
