import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { describe, test } from "node:test";
import { Approvals } from "../../core/policy/approvals.ts";
import { fingerprint, pinFile } from "../../core/policy/fingerprint.ts";
import { ProfileData } from "../../core/profile/data.ts";
import { MINUTE } from "../../core/text/time.ts";
import { sandbox } from "../support/sandbox.ts";

const START = Date.parse("2027-01-01T00:00:00Z");

describe("P9 one yes is one action", () => {
  const request = { action: "messages.send", steps: [{ summary: "Send", text: "a" }], fingerprint: "a" };

  async function asked(t: Parameters<typeof sandbox>[0]) {
    const box = await sandbox(t);
    box.data.rememberAccount("1");
    const clock = { now: START };
    const approvals = new Approvals(box.data, () => clock.now);
    return { box, clock, approvals, id: approvals.use(request)!.details.approvalId! };
  }

  test("it works once, and only for the same plan", async (t) => {
    const { approvals, id } = await asked(t);
    assert.equal(approvals.use(request)?.details.approvalId, id);
    approvals.answer(id, "approved");
    assert.ok(approvals.use({ ...request, fingerprint: "b" }));
    assert.equal(approvals.use(request), undefined);
    assert.notEqual(approvals.use(request)!.details.approvalId, id);
  });

  test("it is void after five minutes, or when the clock goes back", async (t) => {
    for (const shift of [5 * MINUTE, -MINUTE]) {
      const { approvals, clock, id } = await asked(t);
      approvals.answer(id, "approved");
      clock.now += shift;
      assert.equal(approvals.use(request)?.code, "confirmation_required");
    }
  });

  test("an answer goes to the request that it names, in its own profile, within half an hour", async (t) => {
    const { box, approvals, clock, id } = await asked(t);
    assert.throws(() => approvals.answer("other", "approved"), { code: "not_found" });
    const other = new ProfileData(box.profile("other"));
    t.after(() => other.close());
    const others = new Approvals(other, () => clock.now);
    assert.deepEqual(others.pending(), []);
    other.rememberAccount("1");
    assert.deepEqual(others.pending(), []);
    clock.now += 30 * MINUTE;
    assert.throws(() => approvals.answer(id, "approved"), { code: "not_found" });
  });

  test("a no stands, and cannot be turned into a yes", async (t) => {
    const { approvals, id } = await asked(t);
    approvals.answer(id, "denied");
    assert.match(approvals.use(request)!.message, /declined/);
    assert.throws(() => approvals.answer(id, "approved"), { code: "not_found" });
  });

  test("an agent cannot bury the owner in requests", async (t) => {
    const { approvals } = await asked(t);
    for (let index = 0; index < 30; index++) assert.ok(approvals.use({ ...request, fingerprint: String(index) }));
    assert.equal(approvals.pending().length, 20);
    assert.equal(approvals.use(request)!.details.approvalId, approvals.pending()[0]!.id);
  });

  test("it holds for the same input in any order, and the same file whole", async () => {
    assert.equal(fingerprint("send", { a: 1, b: 2, c: 3 }, []), fingerprint("send", { b: 2, c: 3, a: 1 }, []));
    const pieces = [Uint8Array.of(1), Uint8Array.of(2)];
    const pinned = await pinFile({ name: "a", size: 2, stream: () => Readable.from(pieces) });
    assert.deepEqual(await Readable.from(pinned.stream()).toArray(), pieces);
  });

  test("it covers the action, the input, the plan and the bytes that are uploaded", async () => {
    let content = "approved";
    const file = {
      name: "a.txt",
      size: 8,
      async *stream() {
        yield Buffer.from(content);
      },
    };
    const print = async (action: string, text: string, chatId: string) =>
      fingerprint(action, { text, file: await pinFile(file) }, [{ summary: "Send", chatId, leavesAt: Math.random() }]);
    const [approved, pinned] = [await print("send", "a", "0"), await pinFile(file)];
    assert.equal(await print("send", "a", "0"), approved);
    for (const other of [await print("edit", "a", "0"), await print("send", "b", "0"), await print("send", "a", "1")]) {
      assert.notEqual(other, approved);
    }
    content = "replaced";
    assert.notEqual(await print("send", "a", "0"), approved);
    await assert.rejects(pinned.stream()[Symbol.asyncIterator]().next(), { code: "confirmation_required" });
  });
});
