/** Made from the action list, so that no write and no interface can escape the guard. */
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import type { Action } from "../../core/actions/action.ts";
import { ACCOUNT_ACTIONS } from "../../core/actions/catalogue.ts";
import { Approvals } from "../../core/policy/approvals.ts";
import { ChatList } from "../../core/policy/chat-lists.ts";
import { Journal } from "../../core/policy/journal.ts";
import { type Section, WORDS } from "../../core/profile/settings.ts";
import { exampleCall, prepareExamples } from "../support/examples.ts";
import { ALL_TOOLS, type Interface, INTERFACES } from "../support/interfaces.ts";
import { sandbox } from "../support/sandbox.ts";

const ACTIONS: readonly Action[] = ACCOUNT_ACTIONS;

/** What each write's first example sends to MAX, and whether it takes a slot of an hourly limit. */
const EXPECTED: Record<string, { opcodes: number[]; counted?: true }> = {
  "messages.send": { opcodes: [64], counted: true },
  "messages.edit": { opcodes: [67], counted: true },
  "messages.forward": { opcodes: [64], counted: true },
  "messages.delete": { opcodes: [66], counted: true },
  "messages.pin": { opcodes: [55] },
  "messages.unpin": { opcodes: [55] },
  "reactions.add": { opcodes: [178] },
  "reactions.remove": { opcodes: [179] },
  "polls.vote": { opcodes: [304] },
  "polls.create": { opcodes: [64], counted: true },
  "polls.close": { opcodes: [67], counted: true },
  "chats.mark-read": { opcodes: [50] },
  "chats.join": { opcodes: [57] },
  "chats.leave": { opcodes: [58] },
  "chats.create": { opcodes: [64], counted: true },
  "chats.update": { opcodes: [55] },
  "chats.link.reset": { opcodes: [55] },
  "chats.members.add": { opcodes: [77], counted: true },
  "chats.members.remove": { opcodes: [77] },
  "chats.admins.add": { opcodes: [77] },
  "chats.admins.remove": { opcodes: [77] },
  "chats.requests.accept": { opcodes: [77], counted: true },
  "chats.requests.decline": { opcodes: [77] },
  "chats.folders.create": { opcodes: [274] },
  "chats.folders.update": { opcodes: [274] },
  "chats.folders.delete": { opcodes: [276] },
  "chats.moderate": { opcodes: [66, 66], counted: true },
  "contacts.add": { opcodes: [34] },
  "contacts.remove": { opcodes: [34] },
  "contacts.rename": { opcodes: [34] },
  "contacts.block": { opcodes: [34] },
  "contacts.unblock": { opcodes: [34] },
  "contacts.import": { opcodes: [21] },
  "account.update": { opcodes: [16] },
  "account.sessions.end": { opcodes: [97] },
};

const WRITES = ACTIONS.filter((action) => action.effect === "write");

for (const [name, way] of Object.entries<Interface>(INTERFACES)) {
  test(`P2 P3 P4 P5 every write passes the four checks through: ${name}`, async (t) => {
    const box = await sandbox(t, { token: way.token, settings: ALL_TOOLS });
    await prepareExamples(box);
    // MAX refuses whatever reaches it, so one account serves every action unchanged.
    for (const opcode of new Set(Object.values(EXPECTED).flatMap(({ opcodes }) => opcodes))) {
      box.max.intercept(opcode, (call) => call.refuse("test.refusal"));
    }
    const opened = await way.open(box);
    const recipients = new ChatList(box.data.facts, "recipients");
    const journal = new Journal(box.data.state, "default");

    for (const action of WRITES.filter(way.has)) {
      const example = await exampleCall(box, action.examples[0]!);
      const expect = async (status: number, settings: Section, outcome: string) => {
        box.configure({ ...ALL_TOOLS, ...settings });
        box.max.writes.length = 0;
        const answer = await opened.call(example);
        const about = `${action.name} under ${JSON.stringify(settings)}: ${answer.said}`;
        assert.deepEqual([answer.status, box.max.writes.length > 0], [status, outcome === "failed"], about);
        if (answer.said === "The tool is not listed.") return;
        const [row] = journal.list(1, []);
        assert.deepEqual([row?.action, row?.outcome], [action.name, outcome], about);
      };
      const noSlots = { sendsPerHour: 0, moderationPerHour: 0 };
      const { counted } = EXPECTED[action.name]!;
      await expect(5, { readOnly: true }, "refused");
      await expect(5, { allow: WORDS.filter((word) => !action.words.includes(word)) }, "refused");
      if (counted) await expect(8, noSlots, "refused");
      recipients.clear();
      if (action.kind !== "account") {
        await expect(7, {}, "refused");
        recipients.off();
      }
      await expect(
        11,
        { allow: WORDS.filter((word) => action.words.includes(word)), ...!counted && noSlots },
        "failed",
      );
      recipients.off();
    }
    await opened.close();
  });
}

describe("P1 P9 a write sends exactly what its line says, once, and only after a yes", () => {
  for (const action of WRITES) {
    test(action.name, async (t) => {
      const box = await sandbox(t, { settings: { confirm: true } });
      await prepareExamples(box);
      const opened = await INTERFACES.library.open(box);
      const example = await exampleCall(box, action.examples[0]!);
      const asked = await opened.call(example);
      assert.deepEqual([asked.status, box.max.writes], [7, []], asked.said);
      new Approvals(box.data).answer(JSON.parse(asked.said).approvalId, "approved");
      const answers = await Promise.all([opened.call(example), opened.call(example)]);
      await opened.close();
      assert.ok(answers.some(({ status }) => status === 0), answers[0]!.said);
      assert.deepEqual(box.max.writes.map(({ opcode }) => opcode), EXPECTED[action.name]!.opcodes);
      assert.doesNotMatch(JSON.stringify(new Journal(box.data.state, "default").list(9, [])), /[а-я]|\+7/i);
    });
  }
});

test("P1 P2 no read writes, and the first two checks refuse before connecting", async (t) => {
  const box = await sandbox(t, { settings: { allow: [] } });
  const opened = await INTERFACES.library.open(box);
  for (const action of WRITES) {
    assert.equal((await opened.call(await exampleCall(box, action.examples[0]!))).status, 5, action.name);
  }
  assert.deepEqual(box.max.requests, []);
  box.configure({});
  await prepareExamples(box);
  for (const action of ACTIONS.filter(({ effect, name }) => effect === "read" && name !== "watch")) {
    const { status, said } = await opened.call(await exampleCall(box, action.examples[0]!));
    assert.deepEqual([status, box.max.writes], [0, []], `${action.name}: ${said}`);
  }
  await opened.close();
  const { items } = await box.json(["commands"]);
  const marked = items.filter(({ mutates, name }: { mutates: boolean; name: string }) =>
    mutates && !name.startsWith("bot ")
  );
  const expected = [...Object.keys(EXPECTED).map((name) => name.replaceAll(".", " ")), "messages list --mark-read"];
  assert.deepEqual(marked.map(({ name }: { name: string }) => name).sort(), expected.sort());
});
