import type { Socket } from "node:net";
import { pipeline } from "node:stream/promises";

/** Writes all of `bytes` to a file's channel and closes it. A failure of the source is thrown as it is. */
export async function writeAll(bytes: AsyncIterable<Uint8Array>, socket: Socket, signal?: AbortSignal): Promise<void> {
  try {
    await pipeline(bytes, socket, { signal });
  } finally {
    socket.destroy();
  }
}
