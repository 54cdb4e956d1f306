import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { parseAnswer } from "../../bot/api/json.ts";
import type { WriteId } from "../../bot/api/operations.ts";
import { memoryLedger, Pace } from "../../bot/api/pace.ts";
import { type Call, toRequest } from "../../bot/api/request.ts";
import { CHATS, type Fault, PEOPLE } from "../../demo/bot/mod.ts";
import { clientRig } from "./client-rig.ts";

const send: Call<"sendMessage"> = { id: "sendMessage", parameters: { chat_id: CHATS.staff }, body: { text: "привет" } };
const html = (status: number) => ({ status, text: "<html>Bad gateway</html>" });

describe("64-bit integers", () => {
  it("cross a request and an answer exactly", () => {
    fc.assert(
      fc.property(fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }), (id) => {
        const request = toRequest({ id: "addMembers", parameters: { chatId: `${id}` }, body: { user_ids: [`${id}`] } });
        assert.deepEqual(request, { method: "POST", path: `/chats/${id}/members`, body: `{"user_ids":[${id}]}` });
        assert.deepEqual(parseAnswer(request.body), { user_ids: [`${id}`] });
      }),
      { seed: 1 },
    );
  });

  it("reach a chat whose id a double would round", async (t) => {
    const { read } = await clientRig(t);
    assert.equal((await read("getChat", { chatId: CHATS.channel })).chat_id, CHATS.channel);
  });
});

describe("a call is checked before it is sent", () => {
  const keyboard = (button: object) => ({
    attachments: [{ type: "inline_keyboard", payload: { buttons: [[button]] } }],
  });
  const cases: [Call, RegExp][] = [
    [{ ...send, body: { txet: "a" } }, /unknown field "txet"/],
    [{ ...send, body: { text: "я".repeat(4001) } }, /body\.text must be at most 4000/],
    [{ ...send, body: keyboard({ type: "callback", text: "a" }) }, /buttons\[0\]\[0\]\.payload is required/],
    [{ ...send, body: keyboard({ type: "constructor" }) }, /type must be one of callback/],
    [{ ...send, body: [] }, /body must be an object/],
    [{ ...send, body: undefined }, /needs a body/],
    [{ ...send, parameters: { chat_id: "1", user_id: "2" } }, /exactly one of --chat-id and --user-id/],
    [{ id: "getChat", parameters: { chatId: "9223372036854775808" } }, /--chat-id must be a 64-bit integer/],
    [{ id: "getChat", parameters: { chatId: 2 ** 60 } }, /64-bit integer/],
    [{ id: "getMessageById", parameters: { messageId: "../me" } }, /--message-id must match/],
    [{ id: "deleteMessage" }, /--message-id is required/],
  ];
  for (const [call, message] of cases) {
    it(message.source, () => assert.throws(() => toRequest(call), { code: "validation_error", message }));
  }

  it("keeps a parameter's text out of the rest of the query", () => {
    const { path } = toRequest({ id: "unsubscribe", parameters: { url: "https://a.test/?b=1&c=$&#d" } });
    assert.deepEqual([...new URL(path, "http://localhost").searchParams], [["url", "https://a.test/?b=1&c=$&#d"]]);
  });
});

describe("P6 a bot never repeats a write whose answer was lost", () => {
  const losses: Record<string, Fault["answer"]> = {
    "a reset": "reset",
    "a 504": html(504),
    "a 200 that is not JSON": html(200),
  };
  for (const [name, answer] of Object.entries(losses)) {
    it(`${name} leaves the outcome unknown`, async (t) => {
      const { max, reports, write } = await clientRig(t);
      max.fail("sendMessage", { answer, applied: true });
      await assert.rejects(write(send), { code: "outcome_unknown" });
      assert.deepEqual([max.writes.length, reports], [1, ["departing"]]);
    });
  }

  it("so does a reset of a connection that has been used before, whatever the method", async (t) => {
    const { max, read, write } = await clientRig(t);
    const parameters = { message_id: max.state.messages[0]!.body.mid };
    const calls: Call<WriteId>[] = [send, { id: "editMessage", parameters, body: {} }, {
      id: "deleteMessage",
      parameters,
    }];
    for (const call of calls) {
      await read("getMyInfo");
      max.fail(call.id, { answer: "reset", applied: true });
      await assert.rejects(write(call), { code: "outcome_unknown" });
    }
    assert.equal(max.writes.length, calls.length);
  });

  it("so does giving up on a silent server", async (t) => {
    const { max, write } = await clientRig(t);
    max.fail("sendMessage", { answer: "silence" });
    const patience = new AbortController();
    max.heard("sendMessage").then(() => patience.abort());
    await assert.rejects(write(send, patience.signal), { code: "outcome_unknown" });
  });

  it("a write that found no connection never left", async (t) => {
    const { max, reports, write } = await clientRig(t);
    await max.close();
    await assert.rejects(write(send), { code: "network_error" });
    assert.deepEqual(reports, []);
  });
});

describe("refusals", () => {
  it("HTTP 200 with success: false is a failure, without MAX's free text", async (t) => {
    const { max, reports, write } = await clientRig(t);
    const call = { id: "removeMember", parameters: { chatId: CHATS.staff, user_id: PEOPLE.stranger } } as const;
    const error = await write(call).catch((error) => error);
    assert.equal(error.code, "provider_error");
    assert.match(max.requests[0]!.answer!, new RegExp(PEOPLE.stranger));
    assert.doesNotMatch(JSON.stringify(error), new RegExp(PEOPLE.stranger));
    assert.deepEqual(reports, ["departing", "refused"]);
  });

  it("each says what happened", async (t) => {
    const { max, read, write } = await clientRig(t);
    const to = (parameters: Call["parameters"]) => write({ ...send, parameters });
    await assert.rejects(to({ user_id: PEOPLE.oleg }), { code: "provider_error", message: /stopped the bot/ });
    await assert.rejects(to({ user_id: PEOPLE.stranger }), { code: "not_found", message: /no dialog/ });
    await assert.rejects(to({ chat_id: PEOPLE.marina }), { code: "not_found", message: /no such chat/ });
    for (
      const [status, code] of [[401, "authentication_error"], [502, "provider_unavailable"], [200, "invalid_response"]]
    ) {
      max.fail("getMyInfo", { answer: html(status as number) });
      await assert.rejects(read("getMyInfo"), { code });
    }
  });

  it("adding members says when it has failed for some, and when MAX has withdrawn it", async (t) => {
    const { max, write } = await clientRig(t);
    const add = () => write({ id: "addMembers", parameters: { chatId: CHATS.staff }, body: { user_ids: [1] } });
    await assert.rejects(add(), { code: "provider_error", message: /does not know everyone/ });
    max.readings.addsMembers = false;
    await assert.rejects(add(), { code: "provider_error", message: /no longer has this operation/ });
  });

  it("a redirect is not followed", async (t) => {
    const { max, read } = await clientRig(t);
    max.fail("getMyInfo", { answer: { status: 307, text: "", headers: { Location: `${max.url}/subscriptions` } } });
    await assert.rejects(read("getMyInfo"), { code: "provider_error" });
    assert.equal(max.requests.length, 1);
  });

  it("P21 a read of a silent server times out", async (t) => {
    const { max, read } = await clientRig(t, {}, { timeoutMs: 30 });
    max.fail("getMyInfo", { answer: "silence" });
    await assert.rejects(read("getMyInfo"), { code: "timeout" });
  });
});

describe("pace", () => {
  it("no second holds more than 30 requests, or 2 writes to one chat", () => {
    const gaps = fc.array(fc.nat(60), { minLength: 40, maxLength: 80 });
    fc.assert(
      fc.property(
        gaps,
        fc.constantFrom<[string | undefined, number]>([undefined, 30], ["7", 2]),
        (gaps, [lane, limit]) => {
          const pace = new Pace(memoryLedger());
          let now = 0;
          const turns = gaps.map((gap) => (now += gap) + pace.book(now, lane));
          turns.slice(limit).forEach((turn, index) => assert.ok(turn - turns[index]! >= 1000));
          assert.equal(turns[0], gaps[0]);
        },
      ),
      { seed: 2 },
    );
  });

  it("thirty reads at once all finish where only ten a second are allowed and no Retry-After is sent", async (t) => {
    const { max, read } = await clientRig(t, { readings: { requestsPerSecond: 10 } }, { realTime: true });
    const answers = await Promise.all(Array.from({ length: 30 }, () => read("getMyInfo")));
    assert.deepEqual(new Set(answers.map(({ user_id }) => user_id)), new Set([PEOPLE.bot]));
    assert.ok(max.requests.length < 90);
  });

  it("a write refused with 429 waits as told and is made once", async (t) => {
    const { max, clock, reports, write } = await clientRig(t);
    const before = max.state.messages.length;
    max.fail("sendMessage", { answer: { status: 429, text: "", headers: { "Retry-After": "7" } } });
    await write(send);
    assert.deepEqual([clock.sleeps, reports], [[7000], ["departing", "refused", "departing"]]);
    assert.equal(max.state.messages.length, before + 1);
  });

  it("a lasting 429 ends in an error that says when to retry", async (t) => {
    const { max, read } = await clientRig(t);
    max.fail("getMyInfo", { answer: html(429), times: Infinity });
    const error = await read("getMyInfo").catch((error) => error);
    assert.equal(error.code, "rate_limited");
    assert.ok(Date.parse(error.details.retryAt) > Date.now());
    assert.equal(max.requests.length, 7);
  });
});
