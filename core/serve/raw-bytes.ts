import type { Socket } from "node:net";
import { MaxError } from "../errors.ts";
import { finishedWith } from "../garbage.ts";
import { onAbort } from "../waiting.ts";

export function channelCut(): MaxError {
  return new MaxError("network_error", "The connection that carried the file was cut.", { hint: "Try again." });
}

/**
 * Writes all of `bytes` to a file's channel and closes it. A failure of the source is thrown as it is. `pipeline` will
 * not do: it waits for ever once the other end has closed.
 */
export async function writeAll(bytes: AsyncIterable<Uint8Array>, socket: Socket, signal?: AbortSignal): Promise<void> {
  const stopListening = onAbort(signal, () => socket.destroy());
  try {
    for await (const chunk of bytes) {
      const failure = await new Promise((resolve) => socket.write(chunk, resolve));
      signal?.throwIfAborted();
      if (failure) throw channelCut();
      await finishedWith(chunk.length);
    }
    await new Promise<void>((resolve) => socket.end(resolve));
  } finally {
    stopListening();
    socket.destroy();
  }
}
