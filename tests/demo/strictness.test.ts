import assert from "node:assert/strict";
import { once } from "node:events";
import { describe, it } from "node:test";
import { encode } from "@msgpack/msgpack";
import fc from "fast-check";
import WebSocket from "ws";
import { DEMO } from "../../demo/account/mod.ts";
import { readMessagePack, toPlain } from "../../demo/account/wire/read.ts";
import { writeMessagePack } from "../../demo/account/wire/write.ts";
import { connect, logIn, start, textMessage, wrap } from "./raw-client.ts";

const chatId = wrap(DEMO.chats.hike);
const history = { chatId, from: 1n, forward: 0, backward: 1, getMessages: true };

const MALFORMED: [name: string, opcode: number, payload: object, reason: RegExp][] = [
  ["a time sent as a float", 53, { marker: 1790000000000 }, /marker must be a bare integer/],
  ["an id sent as a string", 58, { chatId: DEMO.chats.hike }, /chatId must be an integer id/],
  ["an unknown field", 49, { ...history, interactive: true }, /Unknown field: interactive/],
  ["a missing field", 49, { ...history, chatId: undefined }, /Field requirement failed: chatId/],
  ["nil for an absent field", 55, { chatId, theme: null }, /theme must be a string/],
  ["two kinds of change at once", 55, { chatId, theme: "x", revokePrivateLink: true }, /one kind of change/],
  ["wrapped answersIds", 304, { chatId, messageId: 1, pollId: 1, answersIds: [wrap("1")] }, /answersIds\[0\]/],
  ["a mark that is not the message's time", 50, { type: "READ_MESSAGE", chatId, messageId: 1, mark: 5 }, /own time/],
  ["an empty text", 64, textMessage("0", 1, { text: "" }), /empty/],
  ["an over-long text", 64, textMessage("0", 1, { text: "я".repeat(4001) }), /too long/],
  ["an answer to every join request", 77, { chatId, operation: "add", type: "JOIN_REQUEST" }, /userIds/],
  ["a request that logs out", 20, {}, /never be sent/],
];

describe("the stand-in refuses what MAX refuses", () => {
  for (const [name, opcode, payload, reason] of MALFORMED) {
    it(`records ${name}, changes nothing and closes the socket`, async (t) => {
      const { standIn, ask, closed } = await start(t);
      const before = JSON.stringify(standIn.world);
      assert.match((await ask(opcode, payload)).error, /^proto\./);
      await closed;
      assert.match(standIn.violations.join(), reason);
      assert.equal(JSON.stringify(standIn.world), before);
    });
  }

  it("takes no request before the login", async (t) => {
    const { standIn } = await start(t);
    assert.equal((await (await connect(standIn)).ask(96)).error, "proto.state");
  });

  it("closes after a refused login, which is no violation", async (t) => {
    const { standIn } = await start(t);
    const { login, closed } = await logIn(standIn, { token: "wrong" });
    assert.deepEqual(login, { error: "login.token", message: "FAIL_LOGIN_TOKEN" });
    await closed;
    assert.deepEqual(standIn.violations, []);
  });

  it("turns away a handshake without the web client's origin", async (t) => {
    const { standIn } = await start(t);
    await once(new WebSocket(standIn.url), "error");
    assert.match(standIn.violations.join(), /Origin/);
  });
});

describe("the stand-in's MessagePack", () => {
  const leaf = fc.oneof(fc.string({ unit: "grapheme", size: "medium" }), fc.maxSafeInteger(), fc.boolean());
  const value = fc.dictionary(fc.stringMatching(/^x\w+$/), fc.oneof(leaf, fc.array(leaf, { maxLength: 40 })));

  it("reads what a library writes, and what it writes itself", () => {
    const style = { ids: "wrapped", wrapNumbers: "none", binary: "bin", emptyFields: "sent" } as const;
    fc.assert(
      fc.property(value, (payload) => {
        assert.deepEqual(toPlain(readMessagePack(encode(payload))), { ...payload });
        assert.deepEqual(toPlain(readMessagePack(writeMessagePack(payload, style))), { ...payload });
      }),
      { seed: 1, numRuns: 50 },
    );
  });
});
