import assert from "node:assert/strict";
import { describe, it } from "node:test";
import type { Progress } from "../../core/files.ts";
import { DEMO } from "../../demo/account/mod.ts";
import { type Sandbox, sandbox, until } from "../support/sandbox.ts";
import { GROUP, HISTORY, historyRequests, historyWorld, inArchive, inMax, singles } from "./history-world.ts";

/** Fetches the group on a connection of its own, which then ends. */
async function fetchAndLeave(box: Sandbox, parameters = {}) {
  const client = box.client();
  await client.call("store.fetch", { chat: GROUP, ...parameters });
  await client.close();
}

describe("store fetch", () => {
  it("makes every chat whole, only reads, and asks nothing the second time", async (t) => {
    const box = await sandbox(t);
    const { items, hasMore } = await box.call("store.fetch", { all: true });
    assert.equal(hasMore, false);
    for (const { chatId, messages } of items) assert.equal(messages, box.max.world.chats[chatId]!.messages.length);
    const { totals } = await box.call("store.status");
    assert.equal(totals.wholeChats, totals.chats);
    assert.deepEqual(box.max.writes, []);
    box.max.requests.length = 0;
    await box.call("store.fetch", { all: true });
    assert.deepEqual(box.max.opcodes(), []);
  });

  it("stops at a limit, reports the hole, and later goes on without reading it all again", async (t) => {
    const box = await sandbox(t, { world: historyWorld(singles(900)) });
    await fetchAndLeave(box, { limit: 600 });
    const [status] = (await box.call("store.status", { chat: GROUP })).items;
    assert.deepEqual([status.whole, status.holes.length, status.holes[0].from], [false, 1, null]);
    assert.equal((await box.call("messages.search", { query: "запись", chat: GROUP })).unseen.chatsWithHoles, 1);
    box.max.requests.length = 0;
    await box.call("store.fetch", { chat: GROUP });
    assert.deepEqual(inArchive(box), inMax(box));
    assert.ok(historyRequests(box) <= 6, `${historyRequests(box)} requests`);
  });

  it("goes back no further than asked, and tells the time left", async (t) => {
    const box = await sandbox(t, { world: historyWorld(singles(1500)) });
    const sinceTime = new Date(box.max.world.chats[GROUP]!.messages[700]!.time).toISOString();
    const reports: Progress[] = [];
    const answer = await box.call("store.fetch", { chat: GROUP, sinceTime }, {
      onProgress: (one) => reports.push(one),
    });
    assert.deepEqual([answer.hasMore, answer.items[0].whole], [false, false]);
    assert.ok(inArchive(box).length >= 800 && inArchive(box).length < 900);
    assert.ok(reports.at(-1)!.secondsLeft! > 0);
    assert.equal((await box.call("messages.search", { query: "запись", sinceTime })).unseen.chatsWithHoles, 0);
  });

  it("gets through a millisecond longer than a page, or reports it as a hole", async (t) => {
    const box = await sandbox(t, { world: historyWorld([3, 150, 2]) });
    assert.equal((await box.call("store.fetch", { chat: GROUP })).hasMore, false);
    assert.deepEqual(inArchive(box), inMax(box));

    const crowded = await sandbox(t, { world: historyWorld([3, 250, 2]) });
    const { items: [{ holes }], hasMore } = await crowded.call("store.fetch", { chat: GROUP });
    const time = crowded.max.world.chats[GROUP]!.messages[3]!.time;
    assert.deepEqual([hasMore, holes.length, Date.parse(holes[0].from), Date.parse(holes[0].to)], [
      true,
      1,
      time,
      time,
    ]);
  });

  it("repairs what changed while it was away, says how far back, and reaches further with --recheck", async (t) => {
    const box = await sandbox(t, { world: historyWorld(singles(400)) });
    await fetchAndLeave(box);
    const ids = box.max.world.chats[GROUP]!.messages.map(({ id }) => id);
    box.max.edit(GROUP, ids[5]!, "давняя правка");
    box.max.edit(GROUP, ids[390]!, "свежая правка");
    box.max.delete(GROUP, ids[399]!);
    for (let n = 0; n < 50; n++) box.max.receive(GROUP, `новое ${n}`);
    const [{ edited, deleted, rechecked }] = (await box.call("store.fetch", { chat: GROUP })).items;
    assert.deepEqual([edited, deleted], [1, 1]);
    assert.ok(Date.parse(rechecked.from) > box.max.world.chats[GROUP]!.messages[5]!.time);
    await box.call("store.fetch", { chat: GROUP, recheck: true });
    assert.deepEqual(inArchive(box), inMax(box));
  });

  it("keeps a message that is pushed while a page is on its way", async (t) => {
    const box = await sandbox(t, { world: historyWorld(singles(5)) });
    box.max.intercept(HISTORY, (call) => {
      const page = call.apply();
      box.max.receive(GROUP, "вдогонку");
      return page;
    }, { times: 1 });
    await box.call("store.fetch", { chat: GROUP });
    assert.deepEqual(inArchive(box), inMax(box));
  });

  it("goes on past a chat that MAX refuses, and names it", async (t) => {
    const box = await sandbox(t);
    box.max.intercept(HISTORY, (call) => call.refuse("chat.denied"), { times: 1 });
    const { items, hasMore } = await box.call("store.fetch", { all: true });
    assert.equal(hasMore, true);
    assert.deepEqual(items.filter(({ whole }: { whole: boolean }) => !whole), [items[0]]);
    assert.ok(items[0].refused);
  });

  it("lets a send and a search through while it waits, and the send is searchable at once", async (t) => {
    const box = await sandbox(t, { world: historyWorld(singles(300)), settings: { requestsPerMinute: 20 } });
    const stop = new AbortController();
    const fetching = box.call("store.fetch", { chat: GROUP, pause: "1h" }, { signal: stop.signal });
    await until(() => historyRequests(box) === 1);
    await box.call("messages.send", { chat: GROUP, text: "договоримся завтра" });
    assert.equal((await box.call("messages.search", { query: "договорились" })).items.length, 1);
    stop.abort();
    await assert.rejects(fetching, { code: "cancelled" });
    assert.equal(historyRequests(box), 1);
  });

  it("needs one chat or --all", async (t) => {
    const box = await sandbox(t);
    for (const input of [{}, { chat: DEMO.chats.mother, all: true }]) {
      await assert.rejects(box.call("store.fetch", input), { code: "validation_error" });
    }
    assert.deepEqual(box.max.logins, []);
  });
});

it("the server repairs an edit, a deletion and fifty messages that it missed", async (t) => {
  const box = await sandbox(t, { world: historyWorld(singles(120)), token: "stored" });
  await box.json(["store", "fetch", "--all"]);
  await box.json(["server", "stop"]);
  const ids = box.max.world.chats[GROUP]!.messages.map(({ id }) => id);
  box.max.edit(GROUP, ids[70]!, "правка");
  box.max.delete(GROUP, ids[119]!);
  for (let n = 0; n < 50; n++) box.max.receive(GROUP, `новое ${n}`);
  await box.json(["chats", "list"]);
  await until(() => inArchive(box).join() === inMax(box).join(), "the catch-up");
  const { items: [{ whole, rechecked }] } = await box.json(["store", "status", GROUP]);
  assert.ok(whole && rechecked);
});
