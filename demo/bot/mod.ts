/** A strict stand-in for the Bot API on loopback, for `max demo bot`, tests and benchmarks. */
import { EventEmitter, once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { StateFile } from "../state-file.ts";
import { type Readings, Refusal, refuse } from "./call.ts";
import { findRoute, readRequest, writeAnswer } from "./router.ts";
import { type FileShelf, shelfIn, shelfInMemory } from "./shelf.ts";
import { type Draft, type Json, type Message, press, receive, type State } from "./state.ts";
import { takeUpload } from "./uploads.ts";
import { BOT_TOKEN, makeWorld } from "./world.ts";

export { BOT_TOKEN, CHATS, PEOPLE } from "./world.ts";

export interface BotStandInOptions {
  /** Keeps the world in this file between runs. */
  statePath?: string;
  readings?: Partial<Readings>;
  latencyMs?: number;
  tls?: { key: string; cert: string };
}

export interface RecordedRequest {
  /** An operation's id, `upload`, `download` or `unknown`. */
  operation: string;
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
  time: number;
  status?: number;
  answer?: string;
}

interface Reply {
  status: number;
  text: string | Buffer;
  headers?: Record<string, string>;
}

export interface Fault {
  /** What the client gets instead of the true answer. */
  answer: Reply | "reset" | "silence";
  /** The request is carried out all the same. */
  applied?: boolean;
  times?: number;
}

const USUAL_READINGS: Readings = {
  withoutMarker: "uncommitted",
  redelivers: true,
  pollWithWebhook: "refused",
  bounds: "both",
  inclusiveBounds: true,
  checksCommentPost: false,
  addsMembers: true,
  emptyFields: "sent",
  notReady: 0,
  requestsPerSecond: Infinity,
};

export class BotStandIn {
  url = "";
  readonly token = BOT_TOKEN;
  readonly state: State;
  readonly readings: Readings;
  readonly shelf: FileShelf;
  readonly requests: RecordedRequest[] = [];
  readonly #options: BotStandInOptions;
  readonly #file: StateFile<State>;
  readonly #faults: (Fault & { operation: string; times: number })[] = [];
  readonly #events = new EventEmitter().setMaxListeners(0);
  #recent: number[] = [];
  #server?: ReturnType<typeof createServer>;

  constructor(options: BotStandInOptions) {
    const { statePath } = this.#options = options;
    this.readings = { ...USUAL_READINGS, ...options.readings };
    this.#file = new StateFile(statePath);
    this.state = this.#file.load() ?? makeWorld();
    this.shelf = statePath ? shelfIn(`${statePath}.files`) : shelfInMemory();
  }

  async listen(): Promise<this> {
    const { tls } = this.#options;
    const handle = (request: IncomingMessage, response: ServerResponse) =>
      this.#handle(request, response).catch((error) => response.writeHead(500).end(String(error)));
    this.#server = tls ? (await import("node:https")).createServer(tls, handle) : createServer(handle);
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http${tls ? "s" : ""}://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  async close(): Promise<void> {
    this.#events.emit("event");
    this.#server!.closeAllConnections();
    await new Promise((closed) => this.#server!.close(closed));
  }

  /** The requests that could change something, in order. */
  get writes(): RecordedRequest[] {
    return this.requests.filter(({ method }) => method !== "GET");
  }

  /** Spoils the next requests of an operation. Faults are used up in the order given. */
  fail(operation: string, fault: Fault): void {
    this.#faults.push({ operation, times: 1, ...fault });
  }

  /** Resolves once this many requests of an operation have arrived. */
  async heard(operation: string, count = 1): Promise<void> {
    while (this.requests.filter((request) => request.operation === operation).length < count) {
      await once(this.#events, "request");
    }
  }

  receive(chatId: string, userId: string, draft: Draft): Message {
    return this.#announce(receive(this.state, chatId, userId, draft));
  }

  press(mid: string, userId: string, payload: string): string {
    return this.#announce(press(this.state, mid, userId, payload));
  }

  emit(update: Json): void {
    this.#announce(this.state.updates.push(update));
  }

  #announce<Result>(result: Result): Result {
    this.#events.emit("event");
    return result;
  }

  async #handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = "", headers } = request;
    const url = new URL(request.url!, this.url);
    const bytes = await buffer(request) as Buffer<ArrayBuffer>;
    const transfer = { upload: "upload", files: "download" }[url.pathname.split("/")[1]!];
    const operation = transfer ?? findRoute(method, url)?.id ?? "unknown";
    const body = transfer ? "" : bytes.toString();
    const record: RecordedRequest = { operation, method, url, headers, body, time: Date.now() };
    this.requests.push(record);
    this.#events.emit("request");

    this.#load();
    const fault = this.#faults.find((fault) => fault.operation === operation && fault.times-- > 0);
    const truth = !fault || fault.applied ? await this.#reply(record, bytes, response) : undefined;
    const reply = fault?.answer ?? truth!;
    this.#file.save(this.state);
    const { latencyMs } = this.#options;
    if (latencyMs) await new Promise((passed) => setTimeout(passed, latencyMs));
    if (reply === "reset") return void request.socket.destroy();
    if (reply === "silence") return;
    Object.assign(record, { status: reply.status, answer: operation === "download" ? undefined : reply.text });
    response.writeHead(reply.status, { "Content-Length": Buffer.byteLength(reply.text), ...reply.headers });
    response.end(reply.text);
  }

  async #reply(record: RecordedRequest, bytes: Buffer<ArrayBuffer>, response: ServerResponse): Promise<Reply> {
    const json = (status: number, answer: object): Reply => {
      const { retryAfter } = this.readings;
      const pause = status === 429 && retryAfter !== undefined && { "Retry-After": String(retryAfter) };
      return {
        status,
        text: writeAnswer(answer, this.url, this.readings),
        headers: { "Content-Type": "application/json", ...pause },
      };
    };
    try {
      const answer = await this.#answer(record, bytes, response);
      return typeof answer === "string" || Buffer.isBuffer(answer) ? { status: 200, text: answer } : json(200, answer);
    } catch (error) {
      if (error instanceof Refusal) return json(error.status, error.answer);
      throw error;
    }
  }

  #answer(
    { operation, method, url, headers, body }: RecordedRequest,
    bytes: Buffer<ArrayBuffer>,
    response: ServerResponse,
  ) {
    const { state, readings, shelf } = this;
    const token = url.pathname.split("/")[2] ?? "";
    if (operation === "upload") return takeUpload(this, token, headers, bytes);
    if (operation === "download") return state.uploads[token] ? shelf.read(token) : refuse(404, "not.found", "No file");
    if (headers.authorization !== this.token) refuse(401, "verify.token", "Invalid access_token");
    this.#limit(readings.requestsPerSecond);
    const { route, ...call } = readRequest(method, url, body, headers["content-type"]);
    return route.answer({ ...call, state, readings, shelf, nextEvent: (ms) => this.#nextEvent(ms, response) });
  }

  #limit(perSecond: number): void {
    if (perSecond === Infinity) return;
    this.#recent = this.#recent.filter((time) => time > Date.now() - 1000);
    if (this.#recent.length >= perSecond) refuse(429, "too.many.requests", "Too many requests");
    this.#recent.push(Date.now());
  }

  /** Another command's stand-in may have changed the file meanwhile. */
  #load(): void {
    Object.assign(this.state, this.#file.load());
  }

  async #nextEvent(ms: number, response: ServerResponse): Promise<void> {
    this.#file.save(this.state);
    await new Promise<void>((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        this.#events.off("event", wake);
        resolve();
      };
      const timer = setTimeout(wake, ms);
      this.#events.on("event", wake);
      response.once("close", wake);
    });
    this.#load();
  }
}

export function startBotStandIn(options: BotStandInOptions = {}): Promise<BotStandIn> {
  return new BotStandIn(options).listen();
}
