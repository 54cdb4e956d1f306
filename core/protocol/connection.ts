/** One connection to MAX: requests matched to their answers, pushes, and keeping it alive. It never reconnects. */
import type { WebSocket } from "ws";
import { MaxError, toMaxError } from "../errors.ts";
import type { Permit } from "../policy/permit.ts";
import { onAbort } from "../waiting.ts";
import { LOGOUT_PUSH, type PushEvent } from "./events.ts";
import { CMD, decodeBody, decodeHeader, encodeFrame, type Header, readableBody } from "./frame.ts";
import type { Operation, ReadOperation, WriteOperation } from "./operation.ts";
import { type Login, login, ping, type Resume, sessionInit } from "./operations/session.ts";
import { PushIntake } from "./push-intake.ts";
import { endsLogin, loggedOut, refusal } from "./refusal.ts";
import { connectionLost, noAnswer, openSocket, socketFailure } from "./socket.ts";

/** One frame, without any of its content. */
export type TraceEntry = {
  direction: "request" | "answer" | "push";
  opcode: number;
  seq: number;
  bytes: number;
  /** How long the answer took. */
  ms?: number;
  /** MAX's machine code, or else ours. */
  error?: string;
};

export interface ConnectionOptions {
  url: string;
  deviceId: string;
  appVersion: string;
  /** For connecting, and for each request that names no other. */
  timeoutMs: number;
  /** Cancels the opening only. */
  signal?: AbortSignal;
  /** Starts in the turn after `login` resolves, so store that answer before awaiting anything else. */
  onEvent?(event: PushEvent): void;
  /** The connection has ended other than by `close`. An `authentication_error` means that the token is dead. */
  onClose?(reason: MaxError): void;
  trace?(entry: TraceEntry): void;
  pingMs?: number;
}

export interface RequestOptions {
  signal?: AbortSignal;
  timeoutMs?: number;
  /** Takes this request's entries instead of the connection's `trace`. */
  trace?(entry: TraceEntry): void;
}

interface Waiting {
  opcode: number;
  answered(header: Header, frame: Buffer): void;
  failed(error: MaxError): void;
}

const PING_MS = 30_000;
/** The web client reconnects rather than send this seq, and nobody knows how MAX takes a higher one. */
const SEQ_LIMIT = 32_767;
/** From here the connection ends at its first idle moment, so that the limit cuts off no request. */
const SEQ_RETIRE = 32_000;
const CLOSE_GRACE_MS = 500;
const RENEW = "The connection to MAX has to be renewed.";
const CHECK_FIRST = "MAX may have carried it out. Check before trying again.";

export class Connection {
  readonly #socket: WebSocket;
  readonly #options: ConnectionOptions;
  readonly #waiting = new Map<number, Waiting>();
  readonly #pushes = new PushIntake((frame) => this.#socket.send(frame), (event) => this.#deliver(event));
  #nextSeq = 0;
  #lastHeard = Date.now();
  #framesHeard = 0;
  #pings: ReturnType<typeof setInterval> | undefined;
  #selfId = "";
  #ended: MaxError | undefined;
  /** MAX has said that the claimed version of the web client is old. */
  outdated = false;
  readonly openedAt = Date.now();

  static async open(options: ConnectionOptions): Promise<Connection> {
    const connection = new Connection(await openSocket(options.url, options.timeoutMs, options.signal), options);
    try {
      connection.outdated = (await connection.read(sessionInit, options, options)).outdated;
      return connection;
    } catch (error) {
      connection.close();
      throw error;
    }
  }

  private constructor(socket: WebSocket, options: ConnectionOptions) {
    this.#socket = socket;
    this.#options = options;
    socket.on("message", (frame: Buffer) => this.#receive(frame));
    socket.on("error", (error) => this.#lose(socketFailure(error)));
    socket.on("close", () => this.#lose(connectionLost()));
  }

  /** Timers stand still while a computer sleeps, so this asks the wall clock too, and ends a connection gone silent. */
  get isOpen(): boolean {
    const { pingMs = PING_MS, timeoutMs } = this.#options;
    if (this.#pings !== undefined && Date.now() - this.#lastHeard > 2 * pingMs + timeoutMs) {
      this.#lose(connectionLost());
    }
    return this.#ended === undefined;
  }

  get url(): string {
    return this.#options.url;
  }

  get isBusy(): boolean {
    return this.#waiting.size > 0;
  }

  async login(credentials: { token: string; resume?: Resume }, signal?: AbortSignal): Promise<Login> {
    const answer = await this.read(login, credentials, { signal });
    this.#selfId = answer.self.id;
    if (this.#ended === undefined) this.#pings = setInterval(() => this.#ping(), this.#options.pingMs ?? PING_MS);
    setImmediate(() => this.#pushes.start(answer.self.id));
    return answer;
  }

  read<Input, Output>(
    operation: ReadOperation<Input, Output>,
    input: Input,
    options: RequestOptions = {},
  ): Promise<Output> {
    return this.#request(operation, input, options);
  }

  /** Once the frame has left, anything but an answer is `outcome_unknown`. Any other failure sent nothing. */
  write<Input, Output>(
    permit: Permit,
    operation: WriteOperation<Input, Output>,
    input: Input,
    options: RequestOptions = {},
  ): Promise<Output> {
    return this.#request(operation, input, options, operation.effect === "write" ? permit : undefined);
  }

  close(): void {
    if (this.#ended !== undefined) return;
    this.#end(connectionLost("The connection to MAX was closed."));
    this.#socket.close(1000);
    const impatience = setTimeout(() => this.#socket.terminate(), CLOSE_GRACE_MS);
    this.#socket.once("close", () => clearTimeout(impatience));
  }

  #request<Input, Output>(
    operation: Operation<Input, Output>,
    input: Input,
    { signal, timeoutMs = this.#options.timeoutMs, trace = this.#options.trace }: RequestOptions,
    permit?: Permit,
  ): Promise<Output> {
    return new Promise((resolve, reject) => {
      if (signal?.aborted) throw toMaxError(signal.reason);
      if (this.#nextSeq === SEQ_LIMIT) this.#lose(connectionLost(RENEW));
      if (!this.isOpen) throw this.#ended;
      if (this.#socket.readyState !== this.#socket.OPEN) throw connectionLost();
      const { opcode } = operation;
      const seq = this.#nextSeq;
      const frame = encodeFrame({ cmd: CMD.request, seq, opcode }, operation.request(input));
      permit?.departing();

      const started = performance.now();
      const settle = (bytes: number, error?: MaxError) => {
        clearTimeout(timer);
        stopListening();
        this.#waiting.delete(seq);
        const ms = Math.round(performance.now() - started);
        const failure = error && { error: error.details.providerCode ?? error.code };
        trace?.({ direction: "answer", opcode, seq, bytes, ms, ...failure });
        if (error) reject(error);
      };
      const failed = (error: MaxError) => settle(0, permit ? outcomeUnknown(error) : error);
      const answered = (header: Header, answer: Buffer) => {
        if (header.cmd === CMD.disputed) return failed(refusal({}));
        try {
          if (header.cmd === CMD.error) {
            permit?.refused();
            throw refusal(readableBody(answer, header) ?? {}, { login: opcode === login.opcode });
          }
          resolve(operation.answer(decodeBody(answer, header), input, this.#selfId));
          settle(answer.length);
        } catch (error) {
          const failure = toMaxError(error);
          const accepted = permit && header.cmd === CMD.success;
          settle(answer.length, accepted ? failure.with({ hint: CHECK_FIRST }) : failure);
          if (this.#selfId !== "" && endsLogin(failure)) this.#lose(failure);
        }
      };
      const timer = setTimeout(() => failed(noAnswer(timeoutMs)), timeoutMs);
      const stopListening = onAbort(signal, () => failed(toMaxError(signal?.reason)));
      this.#waiting.set(this.#nextSeq++, { opcode, answered, failed });
      this.#socket.send(frame);
      trace?.({ direction: "request", opcode, seq, bytes: frame.length });
    });
  }

  #receive(frame: Buffer): void {
    if (this.#ended !== undefined) return;
    this.#lastHeard = Date.now();
    this.#framesHeard++;
    try {
      const header = decodeHeader(frame);
      if (header.cmd === CMD.request) return this.#pushed(header, frame);
      const waiting = this.#waiting.get(header.seq);
      if (header.cmd <= CMD.error && waiting?.opcode === header.opcode) waiting.answered(header, frame);
      if (this.#nextSeq >= SEQ_RETIRE && this.#waiting.size === 0) {
        this.#lose(connectionLost(RENEW));
      }
    } catch (error) {
      this.#lose(toMaxError(error));
    }
  }

  #pushed(header: Header, frame: Buffer): void {
    this.#options.trace?.({ direction: "push", opcode: header.opcode, seq: header.seq, bytes: frame.length });
    if (header.opcode === LOGOUT_PUSH) this.#lose(loggedOut());
    else this.#pushes.take(header, frame);
  }

  /** If a push cannot be handled the connection ends, since whoever holds it believes that it misses nothing. */
  #deliver(event: PushEvent): void {
    try {
      this.#options.onEvent?.(event);
    } catch (error) {
      this.#lose(toMaxError(error));
    }
  }

  #ping(): void {
    const heard = this.#framesHeard;
    this.read(ping, undefined).catch(() => {
      if (this.#framesHeard === heard) this.#lose(connectionLost("MAX has stopped answering."));
    });
  }

  #lose(reason: MaxError): void {
    if (this.#ended !== undefined) return;
    this.#end(reason);
    this.#socket.terminate();
    this.#options.onClose?.(reason);
  }

  #end(reason: MaxError): void {
    this.#ended = reason;
    clearInterval(this.#pings);
    for (const waiting of this.#waiting.values()) waiting.failed(reason);
  }
}

function outcomeUnknown(cause: MaxError): MaxError {
  return new MaxError("outcome_unknown", `The request left, but its outcome is unknown. ${cause.message}`, {
    hint: CHECK_FIRST,
  });
}
