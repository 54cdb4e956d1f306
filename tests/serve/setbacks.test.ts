/** What MAX can do to a server that has been running for a while. */
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { DEMO } from "../../demo/account/mod.ts";
import { type Json, until } from "../support/sandbox.ts";
import { served, watching } from "./rig.ts";

const chat = DEMO.chats.mother;

describe("P23 a server whose login has ended", () => {
  it("tries a token that was revoked meanwhile once, and stops", async (t) => {
    const { box, client, call } = await served(t);
    const { ended } = await watching(client());
    box.max.revokeToken();
    box.max.dropConnections();
    assert.equal((await ended).code, "authentication_error");
    await assert.rejects(call("messages.send", { chat, text: "да" }), { code: "authentication_error" });
    assert.equal(box.max.logins.length, 2);
  });

  it("tells its watchers when MAX says so on a socket that stays open, and logs in for the next call", async (t) => {
    const { box, client, call } = await served(t);
    const { ended } = await watching(client());
    box.max.intercept(64, ({ refuse }) => refuse("proto.state", { message: "Must be ONLINE session" }), { times: 1 });
    await assert.rejects(call("messages.send", { chat, text: "раз" }), { code: "provider_error" });
    await until(() => box.max.online() === 0, "the end of the connection");
    assert.equal((await ended).details.providerCode, "proto.state");
    assert.equal((await call("messages.send", { chat, text: "два" })).message.text, "два");
    assert.equal(box.max.logins.length, 2);
  });
});

describe("a busy server", () => {
  it("sends and searches while a fetch waits for MAX", async (t) => {
    const { box, call } = await served(t);
    let release: (() => void) | undefined;
    box.max.intercept(49, () => new Promise<void>((resolve) => release = resolve), { times: 1 });
    const fetching = call("store.fetch", { all: true });
    await until(() => release);
    const { message } = await call("messages.send", { chat, text: "Купила подосиновики" });
    const { items } = await call("messages.search", { query: "подосиновик" });
    assert.deepEqual(items.map(({ id }: Json) => id), [message.id]);
    release!();
    assert.equal((await fetching).hasMore, false);
    assert.equal(box.max.logins.length, 1);
  });

  it("takes a mark as unread for no read, and reads a chat again after a range was deleted", async (t) => {
    const { box, call } = await served(t);
    const held = box.max.world.chats[chat]!;
    const listed = async () => (await call("messages.list", { chat })).items.length;
    const unread = async () => (await call("chats.show", { chat })).unread;
    box.max.readElsewhere(chat);
    await until(async () => await unread() === 0, "the read mark");
    box.max.push(130, { chatId: chat, userId: DEMO.me, mark: held.lastEventTime, setAsUnread: true, unread: 1 });
    await until(async () => await unread() === 1, "the mark as unread");

    const before = await listed();
    held.messages.splice(0, 2);
    box.max.push(140, { chatId: chat });
    await until(async () => await listed() === before - 2, "the deletion");
  });
});
