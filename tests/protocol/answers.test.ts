import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { readPush } from "../../core/protocol/events.ts";
import { listChats } from "../../core/protocol/operations/chats.ts";
import { videoLink } from "../../core/protocol/operations/media.ts";
import { acceptJoinRequests } from "../../core/protocol/operations/members.ts";
import { readHistory } from "../../core/protocol/operations/messages.ts";
import { login } from "../../core/protocol/operations/session.ts";
import { checkPassword, finishQr } from "../../core/protocol/operations/sign-in.ts";
import { readChat } from "../../core/protocol/records/chat.ts";
import { readPerson } from "../../core/protocol/records/person.ts";
import { refusal } from "../../core/protocol/refusal.ts";
import type { Fields } from "../../core/protocol/values.ts";

const SELF = "10000001";
const ID = 117309440000004661n;
const TIME = 1_790_000_000_000;
const history = (answer: Fields) => readHistory.answer(answer, { chatId: "0", from: TIME }, SELF);

describe("P21 answers of another shape", () => {
  const changed = [{ items: [] }, { messages: "none" }, { messages: {} }, { messages: [7] }, { messages: [{}] }, {
    messages: [{ id: Number(ID) }],
  }, { messages: [{ id: ID, text: 5 }] }];
  it("are errors, never an empty list", () => {
    for (const answer of changed) assert.throws(() => history(answer), { code: "invalid_response" });
  });

  it("are told from a list that MAX left out because it is empty", () => {
    assert.deepEqual(history({}), []);
    assert.deepEqual(listChats.answer({ marker: 0 }, { marker: TIME }, SELF), { chats: [], marker: 0 });
  });

  it("cost no message for an unknown attachment, style or field", () => {
    const attaches = [{ _type: "hologram" }, 7, { _type: "UNSUPPORTED", audioId: 5 }];
    const elements = [{ type: "spoiler", length: 6 }];
    assert.deepEqual(history({ messages: [{ id: ID, text: "привет", sender: null, mood: {}, attaches, elements }] }), [{
      id: String(ID),
      chatId: "0",
      time: TIME,
      text: "привет",
      markup: [{ type: "spoiler", from: 0, length: 6 }],
      attachments: [{ kind: "unknown", type: "hologram" }, { kind: "unknown", type: "unknown" }, {
        kind: "voice",
        id: "5",
      }],
    }]);
  });
});

describe("records", () => {
  it("name a dialog's partner without `participants`, and leave unsent fields absent", () => {
    assert.deepEqual(readChat({ id: "27900803", type: "DIALOG" }, SELF), {
      chat: { id: "27900803", kind: "dialog", partnerId: "20000002" },
    });
    assert.equal(readChat({ id: 0, type: "DIALOG" }, SELF).chat.kind, "saved");
  });

  it("join both lists of admins, and take `options` as an integer", () => {
    const { chat } = readChat({ id: -7, type: "CHAT", admins: [1], adminParticipants: { 2: {} }, options: 5 }, SELF);
    assert.deepEqual([chat.adminIds, chat.options], [["1", "2"], undefined]);
  });

  it("show the name that the account gave, and keep the person's own", () => {
    const names = [{ type: "ONEME", name: "Ан", firstName: "Анна", lastName: "Ли" }, { type: "CUSTOM", name: "Аня" }];
    const raw = { id: 2, names, phone: 70000000000, link: "https://max.ru/anna", registrationTime: TIME / 1000 };
    assert.deepEqual(readPerson(raw), {
      id: "2",
      name: "Аня",
      firstName: "Анна",
      lastName: "Ли",
      description: "",
      username: "anna",
      phone: "+70000000000",
      registeredAt: TIME,
    });
  });

  it("carry limits and markers over a delta login that leaves them out", () => {
    const profile = { contact: { id: 10000001 } };
    const config = { hash: "h", server: { "max-msg-length": 100 }, chats: { "-7": { dontDisturbUntil: -1 } } };
    const chats = [{ id: -7, lastEventTime: 5 }];
    const first = login.answer({ profile, config, chats, contacts: [null], time: 6, token: "t" }, { token: "t" }, "");
    assert.deepEqual([first.token, first.mutes, first.chatMarker], [undefined, { "-7": -1 }, 5]);
    const next = login.answer({ profile, time: 9, token: "new" }, { token: "t", resume: first.resume }, "");
    assert.deepEqual([next.token, next.resume], ["new", { ...first.resume, time: 9 }]);
    assert.equal(next.limits.textLength, 100);
  });

  it("pick the largest MP4 among fields that are no links", () => {
    const input = { chatId: "0", messageId: "1", id: "1" };
    const answer = { cache: true, MP4_720: "b", MP4_1080: "a", MP4_2160: ["host"], HLS: "c" };
    assert.deepEqual(videoLink.answer(answer, input, SELF), { url: "a" });
    assert.throws(() => videoLink.answer({ HLS: "c" }, input, SELF), { code: "invalid_response" });
  });

  it("tell a password challenge from a token, and a refusal inside a success", () => {
    const answer = { tokenAttrs: {}, passwordChallenge: { trackId: "p", hint: "кот" } };
    assert.deepEqual(finishQr.answer(answer, { trackId: "q" }, ""), { challenge: { trackId: "p", hint: "кот" } });
    assert.throws(() => checkPassword.answer({ error: "password2fa.wrong" }, { trackId: "p", password: "x" }, ""), {
      code: "authentication_error",
    });
  });

  it("give the token whatever the profile beside it looks like", () => {
    const answer = { tokenAttrs: { LOGIN: { token: "t" } }, profile: {} };
    assert.deepEqual(finishQr.answer(answer, { trackId: "q" }, ""), { token: "t" });
  });

  it("never answer every join request at once", () => {
    assert.throws(() => acceptJoinRequests.request({ chatId: "-7", personIds: [] }), { code: "validation_error" });
  });
});

describe("pushes", () => {
  it("give one event for both forms of a deletion", () => {
    const removed = readPush(128, { chatId: 0, message: { id: ID, status: "REMOVED" } }, SELF);
    const listed = readPush(142, { chat: { id: 0 }, messageIds: [ID] }, SELF);
    for (const event of [removed, listed]) {
      assert.deepEqual(JSON.parse(JSON.stringify(event)), { type: "deleted", chatId: "0", messageIds: [String(ID)] });
    }
  });

  it("make a chat stale when they cannot be read, and are ignored when unknown", () => {
    assert.deepEqual(readPush(128, { chatId: -7, message: "?" }, SELF), { type: "stale", chatId: "-7" });
    assert.equal(readPush(999, {}, SELF), undefined);
  });
});

describe("refusals", () => {
  const cases: [Fields, string, RegExp][] = [
    [{ error: "login.token", message: "FAIL_LOGIN_TOKEN" }, "authentication_error", /no longer accepts/],
    [{ error: "proto.state", message: "FAIL_LOGOUT_ALL" }, "authentication_error", /no longer accepts/],
    [{ error: "FAIL_LOGIN_TOKEN" }, "authentication_error", /no longer accepts/],
    [{ error: "login.cred", message: "FAIL_WRONG_PASSWORD" }, "authentication_error", /browser/],
    [{ error: "login.blocked" }, "authentication_error", /blocked/],
    [{ error: "auth.blocked" }, "authentication_error", /blocked/],
    [{ error: "login.flood", message: "FAIL_LOGIN_TOKEN" }, "rate_limited", /too many/],
    [{ error: "error.limit.violate" }, "rate_limited", /too many/],
    [{ error: "too.many.requests" }, "rate_limited", /too many/],
    [{ error: "client.unsupported-version" }, "provider_error", /version/],
    [{ error: "error.user.restricted.send" }, "provider_error", /not let this account write/],
    [{ error: "chat.not.found" }, "not_found", /no such/],
    [{ error: "user.not.found" }, "not_found", /no such/],
    [{ error: "chat.denied" }, "provider_error", /may not/],
    [{ error: "errors.process.attachment.video.not.ready" }, "provider_error", /processing/],
    [{ error: "poll.denied" }, "provider_error", /closed/],
    [{ error: "poll.already.voted" }, "provider_error", /voted/],
    [{ error: "participants.filter.out" }, "provider_error", /added/],
    [{ error: "folder.validation.title.too-long" }, "validation_error", /20 characters/],
    [{ error: "proto.payload", message: "Field requirement failed: limit" }, "provider_error", /not understand/],
    [{ error: "proto.state", message: "Must be ONLINE session" }, "provider_error", /logged in/],
    [{}, "provider_error", /refused/],
  ];
  for (const [answer, code, cause] of cases) {
    it(`${JSON.stringify(answer)} is ${code}`, () => {
      const error = refusal(answer);
      assert.deepEqual([error.code, error.details.providerCode], [code, answer.error]);
      assert.match(error.message, cause);
      assert.ok(error.details.hint);
    });
  }

  it("take `user.not.found` at login for a lost account", () => {
    assert.equal(refusal({ error: "user.not.found" }, { login: true }).code, "authentication_error");
  });

  it("keep none of MAX's free text", () => {
    const echo = { error: "bad.79123456789", message: "marker.word", localizedMessage: "marker", title: "marker" };
    assert.doesNotMatch(JSON.stringify(refusal(echo)), /marker|7912/);
  });
});
