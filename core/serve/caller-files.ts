/** The caller's side of files: it reads and writes them when the server asks, and the server never learns how. */
import type { Socket } from "node:net";
import { badInput } from "../errors.ts";
import type { FileSink, InputFile, OutputFile, SavedFile } from "../files.ts";
import type { Peer } from "./peer.ts";
import { writeAll } from "./raw-bytes.ts";

export interface CallerFiles {
  files: InputFile[];
  save: FileSink | undefined;
  /** Opens another connection to the same server. */
  dial(): Promise<Socket>;
}

export async function answerFileRequest(
  method: string,
  params: unknown,
  peer: Peer,
  { files, save, dial }: CallerFiles,
): Promise<SavedFile | void> {
  const { ticket, index, name, folder, size, mediaType } = params as Omit<OutputFile, "bytes"> & {
    ticket: string;
    index: number;
  };
  async function channel(): Promise<Socket> {
    const socket = await dial();
    peer.gone.then(() => socket.destroy());
    socket.write(`${JSON.stringify({ jsonrpc: "2.0", method: "file.channel", params: { ticket } })}\n`);
    return socket;
  }

  const file = files[index];
  if (method === "file.read" && file) return await writeAll(file.stream(), await channel());
  if (method !== "file.save" || !save) {
    throw badInput("This call has no such file.", "Use the max command or its library.");
  }
  const socket = await channel();
  async function* bytes(): AsyncGenerator<Uint8Array> {
    yield* socket;
    await peer.request("file.outcome", { ticket });
  }
  try {
    return await save({ name, folder, size, mediaType, bytes: bytes() });
  } finally {
    socket.destroy();
  }
}
