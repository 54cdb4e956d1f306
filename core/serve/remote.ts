/** One call over one connection to a server or a gate. A connection costs microseconds, and nothing has to be shared. */
import type { Socket } from "node:net";
import type { Action, TraceEntry } from "../actions/action.ts";
import { type CallOptions, type CallParameters, mapFields } from "../actions/client.ts";
import { MaxError, toMaxError } from "../errors.ts";
import type { InputFile, Progress } from "../files.ts";
import { onAbort } from "../waiting.ts";
import type { Hello, Welcome } from "./hello.ts";
import { Hangup, Peer } from "./peer.ts";

/** Longer than the server's own wait for a busy database. */
const HELLO_MS = 20_000;
/** A cancelled call still gets this long to say how far it got. */
const CANCEL_MS = 3000;

interface Notification {
  item: unknown;
  text: string;
  progress: Progress;
  entry: TraceEntry;
}

export class RemoteCall {
  readonly socket: Socket;
  readonly peer: Peer;
  readonly #options: CallOptions;
  readonly #files: InputFile[] = [];
  readonly #fileWork = new Set<Promise<unknown>>();
  #failure: unknown;
  /** Something of the result has reached the caller, so the call cannot simply be made again. */
  delivered = false;

  constructor(socket: Socket, options: CallOptions = {}, dial?: () => Promise<Socket>) {
    this.socket = socket;
    this.#options = options;
    this.peer = new Peer(socket, {
      request: (method, params) => {
        this.delivered = true;
        const files = { files: this.#files, save: options.save, dial: dial! };
        const work = import("./caller-files.ts").then(({ answerFileRequest }) =>
          answerFileRequest(method, params, this.peer, files)
        );
        this.#fileWork.add(work);
        return work.finally(() => this.#fileWork.delete(work));
      },
      notification: (method, params) => this.#notified(method, params as Notification),
    });
  }

  /** Throws `Hangup` when the server was leaving. Nothing has been asked of it by then. */
  async greet(hello: Hello): Promise<Welcome> {
    const silent = new MaxError("timeout", "The background server does not answer.", {
      hint: "Run `max server stop`.",
    });
    const timer = setTimeout(() => this.#hangUp(silent), HELLO_MS);
    try {
      return await this.#untilAborted(
        this.peer.request("hello", hello),
        () => this.#hangUp(this.#options.signal?.reason),
      );
    } finally {
      clearTimeout(timer);
    }
  }

  async call(name: string, action: Action | undefined, given: CallParameters): Promise<unknown> {
    const parameters = await mapFields(action?.input ?? {}, given, "file", (value) => {
      const file = value as InputFile;
      if (typeof file?.stream !== "function") return value;
      this.#files.push(file);
      return { name: file.name, size: file.size };
    });
    const { signal } = this.#options;
    signal?.throwIfAborted();
    const answer = this.peer.request(name, parameters);
    const id = this.peer.lastId;
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      return await this.#untilAborted(answer, () => {
        this.peer.notify("cancel", { id });
        timer = setTimeout(() => this.socket.destroy(), CANCEL_MS);
      });
    } catch (error) {
      if (!(error instanceof MaxError && error.code === "cancelled" && signal?.aborted)) throw error;
      // The server only knows that it was cancelled, and the caller knows why.
      throw toMaxError(signal.reason).with(error.details);
    } finally {
      clearTimeout(timer);
      this.socket.destroy();
      // A file that was cut off must be tidied away before the process ends.
      await Promise.allSettled(this.#fileWork);
    }
  }

  async #untilAborted<Result>(answer: Promise<Result>, abort: () => void): Promise<Result> {
    const stopListening = onAbort(this.#options.signal, abort);
    try {
      const result = await answer;
      // The answer can come together with an item that the caller failed to take.
      if (this.#failure !== undefined) throw this.#failure;
      return result;
    } catch (error) {
      throw error instanceof Hangup ? this.#failure ?? error : error;
    } finally {
      stopListening();
    }
  }

  #hangUp(failure: unknown): void {
    this.#failure ??= failure;
    this.socket.destroy();
  }

  async #notified(method: string, { item, text, progress, entry }: Notification): Promise<void> {
    const { onItem, onNotice, onProgress, onTrace, signal } = this.#options;
    try {
      if (method === "notice") onNotice?.(text);
      else if (method === "progress") onProgress?.(progress);
      else if (method === "trace") onTrace?.(entry);
      else if (method === "event" && !signal?.aborted && this.#failure === undefined) {
        this.delivered = true;
        await onItem?.(item);
      }
    } catch (error) {
      this.#hangUp(error);
    }
  }
}
