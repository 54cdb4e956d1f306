/** Asks V8 for a collection where it cannot tell by itself that one is due. */

type Collect = (options?: { type: "minor" }) => void;

const BYTES_BETWEEN_COLLECTIONS = 4 * 2 ** 20;

let collector: Promise<Collect> | undefined;
let uncollectedBytes = 0;

async function loadCollector(): Promise<Collect> {
  const [{ setFlagsFromString }, { runInNewContext }] = await Promise.all([import("node:v8"), import("node:vm")]);
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  // Cached bytecode is good only under the flags that it was made with.
  setFlagsFromString("--no-expose-gc");
  return collect;
}

export async function collectGarbage(): Promise<void> {
  (await (collector ??= loadCollector()))();
}

/**
 * Says that a stream has finished with this much memory. It is freed with the young generation, which V8 lets grow
 * large, and a buffer's bytes do not count towards filling it. Deno offers only a full collection, which is a hundred
 * times dearer, and is started with flags for this instead.
 */
export async function finishedWith(bytes: number): Promise<void> {
  if ("deno" in process.versions || (uncollectedBytes += bytes) < BYTES_BETWEEN_COLLECTIONS) return;
  uncollectedBytes = 0;
  (await (collector ??= loadCollector()))({ type: "minor" });
}
