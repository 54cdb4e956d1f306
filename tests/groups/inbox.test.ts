import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { addGroup, addMessage, addPerson, emptyWorld } from "../../demo/account/mod.ts";
import { type Json, sandbox } from "../support/sandbox.ts";

const HISTORY = 49;

const texts = ({ items }: Json) => items.map(({ text }: Json) => text);

/** Groups with two unread messages each. The last is the most recent. */
function unreadGroups(count: number) {
  const world = emptyWorld();
  const sender = addPerson(world, "Ольга").id;
  const groups = Array.from({ length: count }, (_, n) => {
    const group = addGroup(world, `Клуб ${n}`, [sender]);
    const time = Date.now() - 3_600_000 + n * 1000;
    for (const part of [0, 1]) addMessage(world, group, { sender, text: `${n}.${part}`, time: time + part });
    return group;
  });
  return { world, groups };
}

describe("a list over many unread chats", () => {
  it("counts all that it leaves for later, and names only the first chats", async (t) => {
    const box = await sandbox(t, { world: unreadGroups(60).world });
    const inbox = await box.call("inbox", { limit: 3 });
    assert.deepEqual(texts(inbox), ["57.1", "58.1", "59.1"]);
    assert.deepEqual([inbox.overLimit, inbox.leftForLater.length], [{ chats: 60, messages: 117 }, 50]);
    assert.deepEqual(inbox.leftForLater.slice(2, 4).map(({ unread }: Json) => unread), [1, 2]);
    const review = await box.call("review", { limit: 3 });
    assert.deepEqual([review.overLimit, review.leftForLater.length], [{ chats: 60 }, 50]);
    assert.equal((await box.call("inbox", { limit: 55 })).leftForLater.length, 55);
  });
});

describe("inbox --new", () => {
  it("shows each message once over several runs, and opens only the chats that it shows", async (t) => {
    const { world, groups } = unreadGroups(5);
    const box = await sandbox(t, { world });
    async function run() {
      box.max.requests.length = 0;
      const answer = await box.json(["inbox", "--new", "--limit", "4"]);
      return [texts(answer), answer.overLimit?.messages, box.max.opcodes().filter((code) => code === HISTORY).length];
    }
    assert.deepEqual(await run(), [["3.0", "3.1", "4.0", "4.1"], 6, 2]);
    assert.deepEqual(await run(), [["1.0", "1.1", "2.0", "2.1"], 2, 2]);
    assert.deepEqual(await run(), [["0.0", "0.1"], undefined, 1]);
    assert.deepEqual(await run(), [[], undefined, 0]);

    const { sender, time, id } = groups[0]!.messages.at(-1)!;
    addMessage(world, groups[0]!, { sender, time, id: String(BigInt(id) + 1n), text: "в ту же миллисекунду" });
    assert.deepEqual(await run(), [["в ту же миллисекунду"], undefined, 1]);
  });
});
