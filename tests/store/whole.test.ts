import assert from "node:assert/strict";
import { it } from "node:test";
import fc from "fast-check";
import { MaxError } from "../../core/errors.ts";
import { covers } from "../../core/store/stretches.ts";
import { finished, openSandbox, type Sandbox } from "../support/sandbox.ts";
import { GROUP, HISTORY, historyWorld, inArchive, inMax } from "./history-world.ts";

const ACTS = [
  "receive",
  "send",
  "edit",
  "delete",
  "list",
  "fetch",
  "drop",
  "drop in a fetch",
  "restart",
  "kill",
] as const;

const story = fc.record({
  runs: fc.array(fc.constantFrom(1, 1, 1, 2, 7, 29, 40), { minLength: 5, maxLength: 40 }),
  historyPageSize: fc.constantFrom(30, 50, 101),
  acts: fc.array(fc.tuple(fc.constantFrom(...ACTS), fc.nat(999)), { minLength: 6, maxLength: 14 }),
});

/** Calls `strike` in place of the answer to one of the next few history requests. */
async function striking(box: Sandbox, after: number, strike: (drop: () => void) => void, work: () => Promise<unknown>) {
  let seen = 0;
  const stop = box.max.intercept(HISTORY, (call) => void (seen++ === after && strike(() => call.drop())));
  await work();
  stop();
}

function assertNeverSilentlyShort(box: Sandbox): void {
  const { coverage, messages } = box.data.archive();
  const held = coverage.of(GROUP);
  for (const { id, time } of box.max.world.chats[GROUP]!.messages) {
    // The last millisecond can only be judged at the next login.
    if (covers(held, { from: time, to: time }) && time !== held.at(-1)!.to) {
      assert.ok(messages.get(GROUP, id), `${id} is claimed and not held`);
    }
  }
}

async function play(box: Sandbox, acts: [typeof ACTS[number], number][]): Promise<void> {
  let client = box.client();
  const call = (name: string, parameters: object) =>
    client.call(name, { chat: GROUP, ...parameters }).catch((error) => {
      if (!(error instanceof MaxError && ["network_error", "outcome_unknown"].includes(error.code))) throw error;
    });
  const leave = async () => {
    await client.close();
    client = box.client();
  };
  await call("chats.show", {});
  for (const [act, n] of acts) {
    const all = box.max.world.chats[GROUP]!.messages;
    const some = all.at(-1 - n % all.length)!;
    const time = Date.now();
    if (act === "receive") { for (let k = 0; k <= n % 45; k++) box.max.receive(GROUP, { text: `новое ${n}`, time }); }
    else if (act === "send") await call("messages.send", { text: `своё ${n}` });
    else if (act === "edit") box.max.edit(GROUP, some.id, `правка ${n}`);
    else if (act === "delete" && all.length > 1) box.max.delete(GROUP, some.id);
    else if (act === "list") {
      await call("messages.list", { [n % 2 ? "beforeId" : "afterId"]: some.id, limit: 1 + n % 60 });
    } else if (act === "fetch") await call("store.fetch", { limit: 1 + n % 150 });
    else if (act === "drop") box.max.dropConnections();
    else if (act === "drop in a fetch") await striking(box, n % 3, (drop) => drop(), () => call("store.fetch", {}));
    else if (act === "restart") await leave();
    else if (act === "kill") {
      await leave();
      const child = box.spawn(["store", "fetch", GROUP]);
      await striking(box, n % 4, () => setTimeout(() => child.kill("SIGKILL"), n % 5), () => finished(child));
    }
    assertNeverSilentlyShort(box);
  }
  await leave();
  await call("store.fetch", {});
  assertNeverSilentlyShort(box);
  const { hasMore } = await call("store.fetch", { recheck: true }) as { hasMore: boolean };
  const longest = Math.max(...Object.values(sizesByTime(box)));
  if (longest < 2 * Math.min(box.max.readings.historyPageSize, 100)) assert.equal(hasMore, false);
  if (!hasMore) assert.deepEqual(inArchive(box), inMax(box));
}

function sizesByTime(box: Sandbox): Record<number, number> {
  const sizes: Record<number, number> = {};
  for (const { time } of box.max.world.chats[GROUP]!.messages) sizes[time] = (sizes[time] ?? 0) + 1;
  return sizes;
}

it("through sends, edits, deletions, ties, disconnects and kill -9 the archive ends equal, or reports its hole", async () => {
  await fc.assert(
    fc.asyncProperty(story, async ({ runs, historyPageSize, acts }) => {
      const box = await openSandbox({ world: historyWorld(runs), readings: { historyPageSize } });
      try {
        await play(box, acts);
      } finally {
        await box.close();
      }
    }),
    {
      seed: Number(process.env.MAX_TEST_SEED ?? 1),
      numRuns: Number(process.env.MAX_TEST_RUNS ?? 10),
      endOnFailure: true,
    },
  );
});
