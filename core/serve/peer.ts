/** JSON-RPC 2.0, one object a line, in both directions. Each end of the socket is a peer. */
import type { Socket } from "node:net";
import { badInput, type ErrorJson, MaxError, toMaxError } from "../errors.ts";

export type RequestId = string | number;

export interface Handlers {
  /** Requests run side by side. What this resolves to, or throws, is the answer. */
  request(method: string, params: unknown, id: RequestId): unknown;
  /** Nothing more is read until this settles, which is how a slow reader slows the writer. Throwing hangs up. */
  notification(method: string, params: unknown): void | Promise<void>;
}

/** What a server allows each client, so that none can hurt the others. */
export interface PeerLimits {
  lineBytes: number;
  /** For a line that has been begun. */
  lineMs: number;
  requestsAtOnce: number;
}

interface Envelope {
  jsonrpc?: unknown;
  id?: unknown;
  method?: unknown;
  params?: unknown;
  result?: unknown;
  error?: { data?: ErrorJson };
}

const NEWLINE = 0x0a;
const PROBE_MS = 2000;
const SHAPE_HINT = 'Send one object a line, such as {"jsonrpc":"2.0","id":1,"method":"chats.list","params":{}}.';

/** The other end went away before it answered. */
export class Hangup extends Error {}

export class Peer {
  /** Resolves once the other end has gone. */
  readonly gone: Promise<unknown>;
  readonly #socket: Socket;
  readonly #handlers: Handlers;
  readonly #limits: PeerLimits | undefined;
  readonly #asked = new Map<unknown, { resolve(result: unknown): void; reject(error: unknown): void }>();
  readonly #running = new Set<Promise<void>>();
  readonly #onData = (chunk: Buffer) => void (this.#reading = this.#read(chunk, this.#reading));
  #reading = Promise.resolve();
  #unread: Buffer = Buffer.alloc(0);
  #partial: Buffer[] = [];
  #partialBytes = 0;
  #stalled: ReturnType<typeof setTimeout> | undefined;
  #drained: Promise<void> | undefined;
  #released = false;
  #lastId = 0;

  constructor(socket: Socket, handlers: Handlers, limits?: PeerLimits) {
    this.#socket = socket;
    this.#handlers = handlers;
    this.#limits = limits;
    socket.on("data", this.#onData).on("error", () => {}).resume();
    if (limits) socket.once("end", () => void this.#finishAnswers());
    this.gone = new Promise((resolve) => socket.once("close", resolve));
    // An answer may be among what has come and is not handled yet.
    this.gone.then(() => this.#reading).then(() => {
      clearTimeout(this.#stalled);
      for (const { reject } of this.#asked.values()) reject(new Hangup());
    });
  }

  /** The id of the request that was sent last. */
  get lastId(): number {
    return this.#lastId;
  }

  request<Result>(method: string, params: object): Promise<Result> {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      if (this.#socket.destroyed) throw new Hangup();
      this.#asked.set(id, { resolve, reject });
      this.#send({ id, method, params });
    });
  }

  /** Resolves when there is room to write more. */
  notify(method: string, params: object): Promise<void> | undefined {
    this.#send({ method, params });
    return this.#drained;
  }

  get congested(): boolean {
    return this.#drained !== undefined;
  }

  /** Stops reading lines and leaves the socket paused. Returns the bytes that came after the last line handled. */
  release(): Buffer {
    this.#released = true;
    this.#socket.off("data", this.#onData).pause();
    return this.#unread;
  }

  #send(message: object): void {
    const socket = this.#socket;
    if (!socket.writable || socket.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)) return;
    this.#drained ??= new Promise((resolve) => {
      const done = () => {
        socket.off("drain", done).off("close", done);
        this.#drained = undefined;
        resolve();
      };
      socket.on("drain", done).on("close", done);
    });
  }

  async #read(chunk: Buffer, earlier: Promise<void>): Promise<void> {
    this.#socket.pause();
    await earlier;
    this.#unread = chunk;
    try {
      for (let end; !this.#released && (end = this.#unread.indexOf(NEWLINE)) !== -1;) {
        this.#keep(this.#unread.subarray(0, end));
        this.#unread = this.#unread.subarray(end + 1);
        await this.#handle(this.#takeLine());
      }
      if (this.#released) return;
      this.#keep(this.#unread);
      if (this.#limits && this.#partialBytes > 0) {
        this.#stalled ??= setTimeout(() => this.#socket.destroy(), this.#limits.lineMs);
      }
      this.#socket.resume();
    } catch (error) {
      this.#refuse(null, error);
      this.#partial = [];
      // What else comes is dropped unread, so that the other end can finish writing and see the answer.
      this.#socket.off("data", this.#onData).resume().end();
      this.#stalled ??= setTimeout(() => this.#socket.destroy(), PROBE_MS);
    }
  }

  #keep(bytes: Buffer): void {
    const { lineBytes = Infinity } = this.#limits ?? {};
    if ((this.#partialBytes += bytes.length) > lineBytes) {
      throw badInput(`A line is over ${lineBytes} bytes.`, SHAPE_HINT);
    }
    if (bytes.length > 0) this.#partial.push(bytes);
  }

  #takeLine(): string {
    clearTimeout(this.#stalled);
    this.#stalled = undefined;
    this.#partialBytes = 0;
    return Buffer.concat(this.#partial.splice(0)).toString().trim();
  }

  async #handle(line: string): Promise<void> {
    if (line === "") return;
    if (this.#limits) await this.#drained;
    const message = parse(line);
    const { jsonrpc, id, method, params = {}, ...rest } = message;
    const usableId = typeof id === "string" || typeof id === "number" ? id : null;
    if (method === undefined && this.#asked.has(id)) return this.#settle(message);
    if (
      jsonrpc !== "2.0" || typeof method !== "string" || Object.keys(rest).length > 0 ||
      (id !== undefined && usableId === null)
    ) {
      return this.#refuse(usableId, badInput("That is not a JSON-RPC 2.0 request.", SHAPE_HINT));
    }
    if (usableId === null) return await this.#handlers.notification(method, params);
    while (this.#running.size >= (this.#limits?.requestsAtOnce ?? Infinity) && !this.#socket.destroyed) {
      // A client may hang up while its earlier requests run, and only a write finds that out.
      await this.#probeUntil(Promise.race(this.#running));
    }
    if (this.#socket.destroyed) return;
    const running: Promise<void> = this.#answer(usableId, method, params).finally(() => this.#running.delete(running));
    this.#running.add(running);
  }

  async #answer(id: RequestId, method: string, params: unknown): Promise<void> {
    try {
      this.#send({ id, result: await this.#handlers.request(method, params, id) ?? null });
    } catch (error) {
      this.#refuse(id, error);
    }
  }

  #refuse(id: RequestId | null, thrown: unknown): void {
    const error = toMaxError(thrown);
    this.#send({ id, error: { code: error.exitCode, message: error.message, data: error } });
  }

  #settle({ id, result, error }: Envelope): void {
    const asked = this.#asked.get(id)!;
    this.#asked.delete(id);
    if (error === undefined) return asked.resolve(result);
    asked.reject(error?.data?.code ? MaxError.fromJSON(error.data) : badInput("The other end refused.", SHAPE_HINT));
  }

  /** `echo … | nc` closes its writing half and still wants its answers. */
  async #finishAnswers(): Promise<void> {
    if (this.#released) return;
    // The last line may lack its end, and may not have been read yet.
    this.#onData(Buffer.of(NEWLINE));
    await this.#probeUntil(this.#reading.then(() => Promise.all(this.#running)));
    if (!this.#released) this.#socket.end();
  }

  /** A space is nothing to a reader of JSON lines, and fails to reach one that has gone. */
  async #probeUntil(done: Promise<unknown>): Promise<void> {
    const probe = () => this.#socket.writable && !this.#released && this.#socket.write(" ");
    const timers = [setTimeout(probe, 20), setInterval(probe, PROBE_MS)];
    await Promise.race([done, this.gone]);
    timers.forEach(clearTimeout);
  }
}

function parse(line: string): Envelope {
  try {
    const value = JSON.parse(line);
    return typeof value === "object" && !Array.isArray(value) ? value ?? {} : {};
  } catch {
    return {};
  }
}
