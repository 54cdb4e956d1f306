import fc from "fast-check";
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { MaxError } from "../../core/errors.ts";
import { narrowCaller } from "../../core/policy/caller.ts";
import { ChatList } from "../../core/policy/chat-lists.ts";
import { checkLimit, checkRecipients, checkWords, type Policy, type Usage } from "../../core/policy/decide.ts";
import { Guard, type GuardedAttempt } from "../../core/policy/guard.ts";
import type { Permit } from "../../core/policy/permit.ts";
import { ProfileData } from "../../core/profile/data.ts";
import { BUILT_IN_SETTINGS } from "../../core/profile/settings.ts";
import { Database } from "../../core/store/sqlite.ts";
import { DAY, HOUR, MINUTE } from "../../core/text/time.ts";
import { sandbox } from "../support/sandbox.ts";

const START = Date.parse("2027-01-01T00:00:00Z");
const SEND: GuardedAttempt = { action: "messages.send", words: ["send"], chatId: "0", slots: 1 };
const policy = (settings: Partial<Policy["settings"]>, recipients?: string[]): Policy => ({
  settings: { ...BUILT_IN_SETTINGS, ...settings },
  recipients,
  command: "max",
});

const succeeds = (permit: Permit) => Promise.resolve(permit.departing());
const fails = (...events: ("departing" | "refused")[]) => (permit: Permit) => {
  for (const event of events) permit[event]();
  return Promise.reject(new MaxError("provider_error", "It failed."));
};

async function guarded(t: Parameters<typeof sandbox>[0], sendsPerHour: number) {
  const box = await sandbox(t, { settings: { sendsPerHour } });
  const clock = { now: START };
  const guard = new Guard(box.data, () => clock.now);
  const outcomes = () => guard.journal.list(Infinity, []).map(({ outcome }) => outcome).reverse();
  return { box, clock, guard, outcomes };
}

describe("P2 the four checks", () => {
  test("every word of a write must be allowed, and one without a name never is", () => {
    assert.equal(checkWords(policy({}), ["unnamed"]), undefined);
    assert.equal(checkWords(policy({ allow: ["send", "pin"] }), ["send", "pin"]), undefined);
    assert.equal(checkWords(policy({ allow: ["send"] }), ["send", "pin"])?.code, "permission_error");
    assert.equal(checkWords(policy({ allow: ["send"] }), ["unnamed"])?.code, "permission_error");
  });

  test("a refusal names the setting that would lift it, where there is one", () => {
    const [allowing, bot] = [policy({ allow: ["send"], sendsPerHour: 0, moderationPerHour: 0 }), {
      command: "max bot",
    }];
    assert.match(checkWords(allowing, ["pin"])!.details.hint!, /`max config set allow send,pin`/);
    assert.doesNotMatch(checkWords(allowing, ["unnamed"])!.details.hint!, /config set/);
    const hint = (over: object, budget?: "moderation") =>
      checkLimit({ ...allowing, ...over }, { slots: 1, budget }, [], START)!.details.hint!;
    assert.match(hint({}), /`max config set sendsPerHour/);
    assert.match(hint(bot), /`max config set --bot sendsPerHour/);
    assert.match(hint(bot, "moderation"), /`max config set moderationPerHour/);
  });

  test("before connecting, the words are checked, and an account's chat when its id is given", async (t) => {
    const { box, guard } = await guarded(t, 0);
    const bot = new ProfileData(box.profile().as("bot"));
    t.after(() => bot.close());
    for (const { facts } of [box.data, bot]) new ChatList(facts, "recipients").clear();
    assert.throws(() => guard.admit(SEND), { code: "confirmation_required" });
    guard.admit({ ...SEND, chatId: undefined });
    new Guard(bot).admit(SEND);
    box.configure({ readOnly: true });
    assert.throws(() => new Guard(bot).admit(SEND), { code: "permission_error" });
  });

  test("they come in order", async (t) => {
    const { box, guard } = await guarded(t, 0);
    new ChatList(box.data.facts, "recipients").clear();
    const refusal = () => guard.perform(SEND, succeeds).catch((error: MaxError) => error.message);
    box.configure({ readOnly: true, allow: [], sendsPerHour: 0 });
    assert.match(String(await refusal()), /read-only/);
    box.configure({ allow: [], sendsPerHour: 0 });
    assert.match(String(await refusal()), /does not allow/);
    box.configure({ sendsPerHour: 0 });
    assert.match(String(await refusal()), /recipient list/);
    new ChatList(box.data.facts, "recipients").off();
    assert.match(String(await refusal()), /hourly limit/);
  });
});

test("P3 a list covers the chat, the people brought in, and a chat that cannot be told", () => {
  const refused = (step: Parameters<typeof checkRecipients>[1]) =>
    checkRecipients(policy({}, ["0", "-5"]), step) !== undefined;
  for (
    const step of [{ chatId: "0" }, { chatId: "-5", dialogIds: ["0"] }, { dialogIds: [] }, {
      chatId: "7",
      chatAliases: ["0"],
    }, { kind: "account" as const }]
  ) {
    assert.equal(refused(step), false);
  }
  for (const step of [{ chatId: "5" }, { chatId: "-5", dialogIds: ["0", "7"] }, { dialogIds: ["7"] }, {}]) {
    assert.equal(refused(step), true);
  }
});

describe("P4 the hourly limit", () => {
  test("no hour ever holds more than the limit, a refusal is needed, and its retry time works", () => {
    const writes = fc.array(
      fc.record({ minute: fc.integer({ min: 0, max: 240 }), slots: fc.integer({ min: 1, max: 3 }) }),
      { maxLength: 40 },
    );
    fc.assert(
      fc.property(fc.integer({ min: 3, max: 8 }), writes, (sendsPerHour, attempts) => {
        let usage: Usage[] = [];
        const overLimit = (all: Usage[]) =>
          all.some((first) =>
            all.filter(({ time }) => time >= first.time && time < first.time + HOUR).reduce(
              (sum, { slots }) => sum + slots,
              0,
            ) > sendsPerHour
          );
        for (const { minute, slots } of attempts) {
          const time = START + minute * MINUTE;
          const refusal = checkLimit(policy({ sendsPerHour }), { slots }, usage, time);
          assert.equal(refusal !== undefined, overLimit([...usage, { time, slots }]));
          if (refusal) assert.ok(!overLimit([...usage, { time: Date.parse(refusal.details.retryAt!), slots }]));
          else usage = [...usage, { time, slots }].sort((a, b) => a.time - b.time);
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test("two sends exactly an hour apart share no hour", () => {
    const usage = [START, START + HOUR].map((time) => ({ time, slots: 1 }));
    const refused = (sendsPerHour: number, slots: number) =>
      checkLimit(policy({ sendsPerHour }), { slots }, usage, START + HOUR / 2) !== undefined;
    assert.deepEqual([refused(2, 1), refused(1, 1), refused(0, 0)], [false, true, false]);
  });

  test("a refusal says when there is room again, unless there never will be", () => {
    const usage = [START - HOUR, START].map((time) => ({ time, slots: 1 }));
    const retryAt = (slots: number) =>
      checkLimit(policy({ sendsPerHour: 1 }), { slots }, usage, START)!.details.retryAt;
    assert.deepEqual([Date.parse(retryAt(1)!), retryAt(2)], [START + HOUR, undefined]);
  });

  test("a refusal by MAX frees the slot, and a lost answer keeps it", async (t) => {
    const { guard, clock, outcomes } = await guarded(t, 1);
    for (const commit of [fails(), fails("departing", "refused"), fails("departing", "refused", "departing")]) {
      await assert.rejects(guard.perform(SEND, commit), { code: "provider_error" });
    }
    await assert.rejects(guard.perform(SEND, succeeds), { code: "rate_limited" });
    await guard.perform({ ...SEND, slots: 0 }, succeeds);
    await guard.perform({ ...SEND, budget: "moderation" }, succeeds);
    clock.now += HOUR;
    await guard.perform(SEND, succeeds);
    assert.deepEqual(outcomes(), ["failed", "failed", "unknown", "refused", "sent", "sent", "sent"]);
  });

  test("a repeat shares the slot of its lost first try, and keeps it when it fails too", async (t) => {
    const { box, guard } = await guarded(t, 1);
    const repeatable = { ...SEND, sendId: "1" };
    await assert.rejects(guard.perform(repeatable, fails("departing")));
    await assert.rejects(guard.perform(repeatable, fails("departing", "refused")), { code: "provider_error" });
    await assert.rejects(guard.perform(SEND, succeeds), { code: "rate_limited" });
    await guard.perform(repeatable, succeeds);
    box.configure({ sendsPerHour: 2 });
    await guard.perform(SEND, succeeds);
  });

  test("a scheduled message counts in the hour in which it leaves", async (t) => {
    const { guard, clock } = await guarded(t, 1);
    await guard.perform({ ...SEND, leavesAt: START + 5 * HOUR }, succeeds);
    await guard.perform(SEND, succeeds);
    await assert.rejects(guard.perform({ ...SEND, leavesAt: START + 4.5 * HOUR }, succeeds), { code: "rate_limited" });
    clock.now = START + 5.5 * HOUR;
    await assert.rejects(guard.perform(SEND, succeeds), { code: "rate_limited" });
  });

  test("a slow upload holds its slot for an hour from its answer", async (t) => {
    const { guard, clock } = await guarded(t, 1);
    await guard.perform(SEND, () => Promise.resolve(clock.now += 50 * MINUTE));
    clock.now += 50 * MINUTE;
    await assert.rejects(guard.perform(SEND, succeeds), { code: "rate_limited" });
  });

  test("setting the clock back frees no slot, and blocks for an hour at most", async (t) => {
    const { guard, clock } = await guarded(t, 1);
    await guard.perform(SEND, succeeds);
    clock.now -= DAY;
    await assert.rejects(guard.perform(SEND, succeeds), { code: "rate_limited" });
    clock.now += HOUR;
    await guard.perform(SEND, succeeds);
  });

  test("a scheduled message holds no slot before its hour, whatever was scheduled first", async (t) => {
    const { guard } = await guarded(t, 2);
    const at = (hours: number) => guard.perform({ ...SEND, leavesAt: START + hours * HOUR }, succeeds);
    for (const hours of [4.2, 5.7, 5]) await at(hours);
    for (let sends = 0; sends < 2; sends++) await guard.perform(SEND, succeeds);
    await assert.rejects(at(5), { code: "rate_limited" });
  });

  test("moderation and each profile have slots of their own, and a write that takes none needs none", async (t) => {
    const { box, guard, clock } = await guarded(t, 1);
    const other = new ProfileData(box.profile("other"));
    t.after(() => other.close());
    const otherGuard = new Guard(other, () => clock.now);
    for (const one of [guard, otherGuard]) await one.perform({ ...SEND, sendId: "1" }, succeeds);
    await assert.rejects(guard.perform(SEND, succeeds), { code: "rate_limited" });
    assert.equal(otherGuard.journal.list(Infinity, []).length, 1);
    box.configure({ sendsPerHour: 2 });
    await otherGuard.perform(SEND, succeeds);
    box.configure({ sendsPerHour: 0, moderationPerHour: 1 });
    await guard.perform({ ...SEND, slots: 0 }, succeeds);
    await guard.perform({ ...SEND, budget: "moderation" }, succeeds);
    await assert.rejects(guard.perform({ ...SEND, budget: "moderation" }, succeeds), { code: "rate_limited" });
  });

  test("a bot with no limit on sends still has one on moderation", async (t) => {
    const box = await sandbox(t, { settings: { moderationPerHour: 1 } });
    const bot = new ProfileData(box.profile().as("bot"));
    t.after(() => bot.close());
    const moderate = () => new Guard(bot).perform({ ...SEND, budget: "moderation" }, succeeds);
    await moderate();
    await assert.rejects(moderate(), { code: "rate_limited" });
  });

  test("the same send id in another chat takes a slot of its own, and frees none", async (t) => {
    const { box, guard } = await guarded(t, 1);
    const elsewhere = { ...SEND, sendId: "1", chatId: "7" };
    await guard.perform({ ...SEND, sendId: "1" }, succeeds);
    await assert.rejects(guard.perform(elsewhere, succeeds), { code: "rate_limited" });
    box.configure({ sendsPerHour: 2 });
    await guard.perform(elsewhere, succeeds);
    await assert.rejects(guard.perform(SEND, succeeds), { code: "rate_limited" });
  });

  test("a send id that MAX refused holds no slot when it is refused again", async (t) => {
    const { guard, outcomes } = await guarded(t, 1);
    for (let tries = 0; tries < 2; tries++) await assert.rejects(guard.perform({ ...SEND, sendId: "1" }, fails()));
    assert.deepEqual(outcomes(), ["failed", "failed"]);
  });

  test("a plan whose first answer was lost can be repeated within the slots that it needed", async (t) => {
    const { guard } = await guarded(t, 2);
    const plan = ["1", "2", "3"].map((sendId) => ({ ...SEND, sendId }));
    await assert.rejects(guard.perform(plan[0]!, fails("departing")));
    guard.check(plan.slice(0, 2));
    assert.throws(() => guard.check(plan), { code: "rate_limited" });
  });

  test("a plan that would pass the limit halfway is not begun", async (t) => {
    const { guard } = await guarded(t, 2);
    guard.check([SEND, SEND]);
    assert.throws(() => guard.check([SEND, SEND, SEND]), { code: "rate_limited" });
  });
});

describe("P5 the journal", () => {
  test("the row reads unknown while the step runs, and without a row no step runs", async (t) => {
    const { box, guard, outcomes } = await guarded(t, 5);
    assert.deepEqual(await guard.perform(SEND, () => Promise.resolve(outcomes())), ["unknown"]);
    box.data.state.exec("PRAGMA query_only = ON");
    await assert.rejects(guard.perform(SEND, () => assert.fail("It ran.")), { code: "configuration_error" });
  });

  test("a row has the chat, the length and the files' sizes, and agents miss those of hidden chats", async (t) => {
    const { guard } = await guarded(t, 5);
    const attachments = [{ kind: "file", name: "тайна.pdf", size: 3 }];
    await guard.perform({ ...SEND, text: "да", attachments }, () => Promise.resolve({ message: { id: "9" } }));
    await guard.perform({ ...SEND, chatId: "7" }, succeeds);
    const rows = guard.journal.list(Infinity, ["7"]);
    assert.deepEqual(rows.map((row) => [row.chatId, row.length, row.attachments, row.messageId]), [
      ["0", 2, [{ kind: "file", size: 3 }], "9"],
    ]);
    assert.deepEqual(guard.journal.list(1, []).map(({ chatId, attachments }) => [chatId, attachments]), [[
      "7",
      undefined,
    ]]);
  });

  test("a database that fails is an unknown outcome only once MAX has the request", async (t) => {
    const { box, guard } = await guarded(t, 5);
    const damaged = new Database(box.write("damaged.db", "x".repeat(200)), { busyMs: 0 });
    t.after(() => damaged.close());
    const store = () => Promise.resolve(damaged.version);
    await assert.rejects(guard.perform(SEND, store), { code: "configuration_error" });
    await assert.rejects(guard.perform(SEND, (permit) => succeeds(permit).then(store)), {
      code: "outcome_unknown",
      message: /is damaged/,
    });
    await guard.perform(SEND, () => Promise.resolve());
    assert.equal(guard.hasWritten, false);
    await guard.perform(SEND, succeeds);
    assert.equal(guard.hasWritten, true);
  });

  test("a change to the account keeps no chat and no length", async (t) => {
    const { guard } = await guarded(t, 5);
    await guard.perform({ ...SEND, kind: "account", text: "Иван", slots: 0 }, succeeds);
    const [{ kind, chatId, length }] = guard.journal.list(1, []) as [ReturnType<typeof guard.journal.list>[0]];
    assert.deepEqual({ kind, chatId, length }, { kind: "account", chatId: null, length: 0 });
  });
});

test("P7 a caller can only ever narrow itself", () => {
  const agent = { role: "agent", actions: ["a", "b"], confirm: true } as const;
  assert.deepEqual(narrowCaller(agent, { role: "owner", actions: ["b", "c"], confirm: false }), {
    ...agent,
    actions: ["b"],
  });
  assert.deepEqual(narrowCaller(agent, {}), agent);
  assert.deepEqual(narrowCaller({ role: "owner" }, agent), agent);
});
