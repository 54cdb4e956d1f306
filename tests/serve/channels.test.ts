/** A file's channel is a connection of its own, which must not outlive the call that it serves. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, readdirSync } from "node:fs";
import type { Socket } from "node:net";
import { Readable } from "node:stream";
import { describe, it, type TestContext } from "node:test";
import { fileSink } from "../../core/media/save.ts";
import { dial } from "../../core/serve/address.ts";
import { listenAt } from "../../core/serve/listen.ts";
import { Hangup, Peer } from "../../core/serve/peer.ts";
import { RemoteCall } from "../../core/serve/remote.ts";
import { Transfers } from "../../core/serve/transfers.ts";
import { sandbox, until } from "../support/sandbox.ts";

const IDLE = { request: () => new Promise(() => {}), notification() {} };

/** `connect` gives the near and the far end of a new connection. */
async function sockets(t: TestContext) {
  const { home } = await sandbox(t);
  const accepted: Socket[] = [];
  const server = await listenAt(`${home}/socket`, (socket) => accepted.push(socket));
  t.after(() => void server.close());
  async function connect() {
    const near = await dial(`${home}/socket`);
    await until(() => accepted.length > 0);
    const ends = [near, accepted.shift()!] as const;
    t.after(() => ends.forEach((end) => end.destroy()));
    return ends;
  }
  return { home, connect };
}

describe("P20 a cancelled transfer", { skip: process.platform === "win32" }, () => {
  it(
    "has its channel closed by the server, even one that arrives in the same moment",
    { timeout: 10_000 },
    async (t) => {
      const { connect } = await sockets(t);
      const [[caller, control], [, channel]] = [await connect(), await connect()];
      const [transfers, cancel] = [new Transfers(), new AbortController()];
      const saving = transfers.save({ name: "a", bytes: Readable.from([]) }, new Peer(control, IDLE), cancel.signal);
      const { ticket } = JSON.parse(String(await once(caller, "data"))).params;
      cancel.abort();
      transfers.arrive(ticket, channel, new Peer(channel, IDLE));
      await assert.rejects(saving);
      await until(() => channel.destroyed, "the channel's end");
    },
  );

  it("ends for the caller, with no draft left, even if the channel stays open", { timeout: 10_000 }, async (t) => {
    const { home, connect } = await sockets(t);
    const folder = `${home}/saved`;
    mkdirSync(folder);
    const [caller, control] = await connect();
    const remote = new RemoteCall(caller, { save: fileSink(folder) }, async () => (await connect())[0]);
    const calling = remote.call("messages.download", undefined, {});
    new Peer(control, IDLE).request("file.save", { ticket: "t", name: "a" }).catch(() => {});
    await until(() => readdirSync(folder).length > 0, "the draft");
    control.destroy();
    await assert.rejects(calling, Hangup);
    assert.deepEqual(readdirSync(folder), []);
  });
});
