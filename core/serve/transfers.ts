/**
 * The server's side of files. The caller alone opens and writes them: it is asked to, with a ticket, and the bytes cross
 * raw on a connection of their own that shows the ticket.
 */
import { randomUUID } from "node:crypto";
import type { Socket } from "node:net";
import { badInput } from "../errors.ts";
import type { InputFile, OutputFile, SavedFile } from "../files.ts";
import { onAbort, unlessAborted } from "../waiting.ts";
import type { Peer } from "./peer.ts";
import { channelCut, writeAll } from "./raw-bytes.ts";

const ARRIVAL_MS = 30_000;

interface Channel {
  socket: Socket;
  /** What came together with the ticket. */
  first: Buffer;
}

export class Transfers {
  readonly #awaited = new Map<unknown, (channel: Channel) => void>();
  readonly #outcomes = new Map<unknown, Promise<void>>();

  /** A connection has shown a ticket, which works once. */
  arrive(ticket: unknown, socket: Socket, peer: Peer): void {
    const take = this.#awaited.get(ticket);
    if (!take) throw badInput("That ticket is not awaited.", "Use the one from `file.read` or `file.save`.");
    this.#awaited.delete(ticket);
    take({ socket, first: peer.release() });
  }

  /** Settles when all of a file has been written to its channel. An end of the bytes alone could be a failure. */
  outcome(ticket: unknown): Promise<void> {
    return this.#outcomes.get(ticket) ??
      Promise.reject(badInput("No such file is under way.", "Use the ticket of `file.save`."));
  }

  /** The caller's file that `{name, size}` stands for. Anything else, a path above all, is left for the input check. */
  inputFile(described: unknown, index: number, peer: Peer, signal: AbortSignal): unknown {
    const { name, size, ...rest } = Object(described);
    if (typeof name !== "string" || !Number.isSafeInteger(size) || size < 0 || Object.keys(rest).length > 0) {
      return described;
    }
    return { name, size, stream: () => this.#receive(index, size, peer, signal) } satisfies InputFile;
  }

  async *#receive(index: number, size: number, peer: Peer, signal: AbortSignal): AsyncGenerator<Uint8Array> {
    const ticket = randomUUID();
    const written = peer.request("file.read", { ticket, index });
    const { socket, first } = await this.#channel(ticket, written, signal);
    const stopListening = onAbort(signal, () => socket.destroy());
    let left = size;
    let cut = false;
    try {
      if ((left -= first.length) >= 0 && first.length > 0) yield first;
      for await (const chunk of socket as AsyncIterable<Buffer>) {
        if ((left -= chunk.length) < 0) break;
        yield chunk;
      }
    } catch {
      cut = true;
    } finally {
      stopListening();
      socket.destroy();
    }
    // The caller's answer may say why bytes are missing.
    if (left > 0) await unlessAborted(written, signal);
    if (left > 0 && cut) throw channelCut();
    if (left !== 0) throw badInput("The file's bytes did not match its size.", "Try again once the file is written.");
  }

  async save({ bytes, ...described }: OutputFile, peer: Peer, signal: AbortSignal): Promise<SavedFile> {
    const ticket = randomUUID();
    const saved = peer.request<SavedFile>("file.save", { ticket, ...described });
    const sent = this.#channel(ticket, saved, signal).then(({ socket }) => writeAll(bytes, socket, signal));
    this.#outcomes.set(ticket, sent);
    try {
      // When the caller fails first it closes the channel, and its reason is the one to report.
      const [file] = await Promise.all([unlessAborted(saved, signal), sent.catch(() => {})]);
      await sent;
      return file;
    } finally {
      this.#outcomes.delete(ticket);
    }
  }

  async #channel(ticket: string, request: Promise<unknown>, signal: AbortSignal): Promise<Channel> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const arrival = new Promise<Channel>((resolve, reject) => {
      this.#awaited.set(ticket, resolve);
      request.catch(reject);
      timer = setTimeout(
        () => reject(badInput("The caller did not open the file's channel.", "Try again.")),
        ARRIVAL_MS,
      );
    });
    try {
      return await unlessAborted(arrival, signal);
    } catch (error) {
      // It may have come in the same moment as the cancellation.
      arrival.then(({ socket }) => socket.destroy(), () => {});
      throw error;
    } finally {
      clearTimeout(timer);
      this.#awaited.delete(ticket);
    }
  }
}
