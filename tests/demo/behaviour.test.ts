import assert from "node:assert/strict";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, it } from "node:test";
import { DEMO, generateWorld, startStandIn } from "../../demo/account/mod.ts";
import { connect, INIT, logIn, type Payload, start, textMessage, wrap } from "./raw-client.ts";

const ids = (items: Payload[]) => items.map(({ id }) => id);

describe("the stand-in's account", () => {
  it("gives 15 chats at login and the rest page by page", async (t) => {
    const { ask, login } = await start(t, { world: generateWorld({ chats: 120 }) });
    const seen = ids(login.chats);
    assert.equal(seen.length, 15);
    for (let marker = login.chatMarker; marker;) {
      const page = await ask(53, { marker });
      seen.push(...ids(page.chats));
      marker = page.marker;
    }
    assert.equal(seen.length, 121);
    assert.equal(new Set(seen).size, 121);
  });

  it("gives only the changed chats to a delta login", async (t) => {
    const { standIn, login } = await start(t);
    standIn.receive(DEMO.chats.sergey, "новое");
    const delta = await logIn(standIn, { chatsSync: BigInt(login.chats[0].lastEventTime) });
    assert.deepEqual(ids(delta.login.chats), [DEMO.chats.sergey]);
  });

  it("pages history around a time, both ends included", async (t) => {
    const { standIn, ask } = await start(t);
    const held = standIn.world.chats[DEMO.chats.olga]!.messages;
    const page = async (backward: number, forward: number) => {
      const request = { chatId: wrap(DEMO.chats.olga), from: BigInt(held[4]!.time), backward, forward };
      return ids((await ask(49, { ...request, getMessages: true })).messages);
    };
    assert.deepEqual(await page(2, 0), ids(held.slice(3, 5)));
    assert.deepEqual(await page(0, 2), ids(held.slice(4, 6)));
    assert.deepEqual(await page(1, 2), ids(held.slice(4, 7)));
    assert.deepEqual(await page(0, 0), []);
  });

  it("keeps one copy for a repeated cid, and pushes it to other connections only", async (t) => {
    const { standIn, ask, pushed } = await start(t);
    const other = await logIn(standIn);
    const first = await ask(64, textMessage("0", 7));
    assert.deepEqual(await pushed(), []);
    assert.equal((await other.ask(64, textMessage("0", 7))).message.id, first.message.id);
    assert.deepEqual((await other.pushed()).map(({ opcode }) => opcode), [128]);
    assert.equal(standIn.world.chats["0"]!.messages.filter(({ cid }) => cid === 7).length, 1);
    assert.deepEqual(standIn.writes.map(({ payload }) => payload.chatId), ["0", "0"]);
  });

  it("holds a scheduled message until its time", async (t) => {
    const { standIn, ask, pushed } = await start(t);
    await ask(64, textMessage("0", 1, { delayedAttributes: { timeToFire: BigInt(Date.now() + 3_600_000) } }));
    assert.notEqual(standIn.world.chats["0"]!.messages.at(-1)!.text, "привет");
    standIn.sendScheduled();
    assert.deepEqual((await pushed()).map(({ opcode }) => opcode), [154, 128]);
  });

  it("announces a deletion as 128 or as 142", async (t) => {
    const { standIn, pushed } = await start(t);
    const [first, second] = ids(standIn.world.chats["0"]!.messages);
    standIn.delete("0", first);
    standIn.readings.deletionPush = 142;
    standIn.delete("0", second);
    const [removed, listed] = await pushed();
    assert.equal(removed!.payload.message.status, "REMOVED");
    assert.deepEqual(listed!.payload.messageIds, [second]);
  });

  it("takes a second vote only after the first is taken back", async (t) => {
    const { standIn, ask } = await start(t);
    const { id, attaches } = standIn.world.chats[DEMO.chats.hike]!.messages.at(-1)!;
    const place = { chatId: wrap(DEMO.chats.hike), messageId: wrap(id), pollId: wrap(String(attaches[0]!.pollId)) };
    assert.equal((await ask(304, { ...place, answersIds: [1] })).state.total, 3);
    assert.equal((await ask(304, { ...place, answersIds: [2] })).error, "poll.already.voted");
    await ask(304, { ...place, answersIds: [] });
    assert.equal((await ask(304, { ...place, answersIds: [2] })).state.result[1].options, 1);
  });

  it("lets only an admin remove a member", async (t) => {
    const { ask } = await start(t);
    const remove = (chat: string) =>
      ask(77, { chatId: wrap(chat), userIds: [wrap(DEMO.people.alyona)], operation: "remove", cleanMsgPeriod: 0 });
    assert.equal((await remove(DEMO.chats.work)).error, "chat.denied");
    assert.equal((await remove(DEMO.chats.neighbours)).chat.participantsCount, 5);
  });

  it("logs in by QR code and cloud password", async (t) => {
    const { standIn } = await start(t);
    standIn.world.password = { text: "secret" };
    const { ask } = await connect(standIn);
    await ask(6, INIT);
    const { trackId, qrLink } = await ask(288);
    assert.equal((await ask(289, { trackId })).status.loginAvailable, undefined);
    standIn.scanQr(qrLink);
    const challenge = { trackId: (await ask(291, { trackId })).passwordChallenge.trackId };
    assert.equal((await ask(115, { ...challenge, password: "guess" })).error, "password2fa.wrong");
    assert.equal((await ask(115, { ...challenge, password: "secret" })).tokenAttrs.LOGIN.token, standIn.token);
  });

  it("generates the same chats from the same seed", () => {
    const history = (seed: number) => Object.values(generateWorld({ seed, now: 1e12 }).chats).map((c) => c.messages);
    assert.deepEqual(history(1), history(1));
    assert.notDeepEqual(history(1), history(2));
  });
});

describe("faults that a test asks for", () => {
  it("refuses, reshapes and then answers as usual", async (t) => {
    const { standIn, ask } = await start(t);
    standIn.intercept(96, (call) => call.refuse("too.many.requests"), { times: 1 });
    standIn.intercept(96, () => ({ sessions: "none" }), { times: 1 });
    assert.equal((await ask(96)).error, "too.many.requests");
    assert.equal((await ask(96)).sessions, "none");
    assert.equal((await ask(96)).sessions.length, 2);
  });

  it("loses the answer to a send that went through", async (t) => {
    const { standIn, ask } = await start(t);
    standIn.intercept(64, (call) => call.apply() && call.drop());
    assert.equal(await ask(64, textMessage("0", 1)), "closed");
    assert.equal(standIn.world.chats["0"]!.messages.at(-1)!.text, "привет");
  });
});

describe("the state file", () => {
  it("keeps the world privately between runs, and refuses another version", async (t) => {
    const folder = mkdtempSync(join(tmpdir(), "max-stand-in-"));
    t.after(() => rmSync(folder, { recursive: true }));
    const statePath = join(folder, "state.json");
    const first = await startStandIn({ statePath });
    await (await logIn(first)).ask(64, textMessage("0", 1));
    await first.close();
    const second = await startStandIn({ statePath });
    await second.close();
    assert.equal(second.world.chats["0"]!.messages.at(-1)!.text, "привет");
    if (process.platform !== "win32") assert.equal(statSync(statePath).mode & 0o777, 0o600);
    writeFileSync(statePath, '{"version":2}');
    await assert.rejects(startStandIn({ statePath }), { code: "configuration_error" });
  });
});
