/** Turns a call that hands its items to `onItem` into a loop. The call waits for each turn, and ends with the loop. */
export async function* pulled<Item>(
  call: (onItem: (item: Item) => Promise<void>, signal: AbortSignal) => Promise<unknown>,
  signal?: AbortSignal,
): AsyncGenerator<Item> {
  const left = new AbortController();
  const { readable, writable } = new TransformStream<Item, Item>();
  const writer = writable.getWriter();
  const ended = call((item) => writer.write(item), signal ? AbortSignal.any([signal, left.signal]) : left.signal)
    .then(() => writer.close(), (error) => writer.abort(error))
    // Closing fails only when the loop was left first.
    .catch(() => {});
  try {
    yield* readable;
  } finally {
    left.abort();
    await ended;
  }
}
