import type { Buffer } from "node:buffer";
import type { WebSocket } from "ws";
import { type Interceptor, type Interceptors, NoAnswer, runInterceptor } from "./intercept.ts";
import { OPERATIONS } from "./operations/all.ts";
import type { Operation, Service, Session } from "./operations/operation.ts";
import type { RecordedRequest, Records } from "./records.ts";
import { demand, Refusal, Violation } from "./refusal.ts";
import { id, shape } from "./wire/checks.ts";
import { FAILURE, type Header, readBody, readHeader, REQUEST, SUCCESS, writeFrame } from "./wire/frame.ts";
import { readMessagePack, toPlain, type Wire } from "./wire/read.ts";
import { writeMessagePack } from "./wire/write.ts";
import { sendScheduled } from "./world/changes.ts";

/** The stand-in, as a connection sees it. */
export interface Host {
  service: Service;
  records: Records;
  interceptors: Interceptors<number, Interceptor>;
  connections: Set<Connection>;
  latencyMs(): number;
  save(): void;
}

const LOGIN = 19;
const SEQ_LIMIT = 32767;
const messageAck = shape({ chatId: id, messageId: id });

export class Connection {
  readonly session: Session;
  readonly #socket: WebSocket;
  readonly #host: Host;
  readonly #number: number;
  #requestCount = 0;
  #pushSeq: number;

  constructor(socket: WebSocket, host: Host, number: number, userAgent?: string) {
    this.session = { phase: "new", userAgent };
    this.#socket = socket;
    this.#host = host;
    this.#number = number;
    this.#pushSeq = host.service.readings.firstPushSeq;
    socket.on("message", (frame: Buffer, isBinary) => void this.#receive(frame, isBinary));
    socket.on("error", () => this.drop());
    socket.on("close", () => host.connections.delete(this));
  }

  /** Bytes that the client has not taken yet. */
  get backlog(): number {
    return this.#socket.bufferedAmount;
  }

  push(opcode: number, payload?: unknown): void {
    if (this.session.phase !== "online") return;
    const header = { cmd: REQUEST, seq: this.#pushSeq++ & 0xffff, opcode };
    this.#send(header, payload);
    if (this.#host.service.readings.repeatPushes) this.#send(header, payload);
  }

  /** Closes after what was already sent. */
  end(): void {
    this.#host.connections.delete(this);
    this.#afterLatency(() => this.#socket.close(1000));
  }

  drop(): void {
    this.#host.connections.delete(this);
    this.#socket.terminate();
  }

  #afterLatency(act: () => void): void {
    const latency = this.#host.latencyMs();
    if (latency > 0) setTimeout(act, latency);
    else act();
  }

  #send(header: Header, payload: unknown): void {
    const { readings, origin } = this.#host.service;
    const body = payload === undefined || payload === null ? undefined : writeMessagePack(payload, readings, origin);
    const frame = writeFrame(header, body ?? new Uint8Array(), readings.compression);
    this.#afterLatency(() => this.#socket.send(frame));
  }

  async #receive(frame: Buffer, isBinary: boolean): Promise<void> {
    if (!this.#host.connections.has(this)) return;
    let header: Header | undefined;
    try {
      demand(isBinary, "text frames belong to the older transport");
      header = readHeader(frame);
      const body = readBody(frame);
      const wire = body.length > 0 ? readMessagePack(body) : new Map();
      demand(wire instanceof Map, "the body must be a map");
      if (header.cmd === SUCCESS) return this.#takeAck(header, wire);
      demand(header.cmd === REQUEST, `cmd ${header.cmd} is not a request`);
      await this.#serve(header, wire);
    } catch (error) {
      if (!(error instanceof NoAnswer)) this.#fail(header, error);
    }
  }

  #record({ opcode, seq }: Header, wire: Wire): RecordedRequest {
    return {
      opcode,
      seq,
      payload: toPlain(wire) as Record<string, unknown>,
      connection: this.#number,
      time: Date.now(),
    };
  }

  #takeAck(header: Header, wire: Wire): void {
    demand(header.opcode === 1 || header.opcode === 128, "only a ping and a message are acknowledged");
    (header.opcode === 128 ? messageAck : shape({}))(wire, "");
    this.#host.records.acks.push(this.#record(header, wire));
  }

  #admit(header: Header, wire: Wire): [Operation, Record<string, unknown>] {
    const { records } = this.#host;
    const operation = OPERATIONS.get(header.opcode);
    const request = this.#record(header, wire);
    records.requests.push(request);
    if (operation?.writes) records.writes.push(request);
    if (header.opcode === LOGIN) records.logins.push({ token: request.payload.token, deviceId: this.session.deviceId });
    demand(header.seq === this.#requestCount++ && header.seq < SEQ_LIMIT, `seq ${header.seq} is out of turn`);
    if (!operation) throw new Violation("the opcode is unknown or must never be sent", "proto.opcode");
    if (this.session.phase !== (operation.phase ?? "online")) {
      throw new Violation(`the connection is ${this.session.phase}`, "proto.state");
    }
    return [operation, request.payload = shape(operation.request)(wire, "")];
  }

  async #serve(header: Header, wire: Wire): Promise<void> {
    const { service, interceptors, connections, save } = this.#host;
    const [operation, payload] = this.#admit(header, wire);
    const echoes: (() => void)[] = [];
    const push = (opcode: number, pushed?: unknown) => {
      for (const other of connections) if (other !== this) other.push(opcode, pushed);
      if (service.readings.echo === "before") this.push(opcode, pushed);
      if (service.readings.echo === "after") echoes.push(() => this.push(opcode, pushed));
    };
    const usual = () => {
      sendScheduled(service, Date.now());
      const answer = operation.answer(payload, { ...service, push, session: this.session });
      save();
      return answer;
    };
    const interceptor = interceptors.take((opcode) => opcode === header.opcode);
    const answer = interceptor ? await runInterceptor(interceptor, payload, usual, () => this.drop()) : usual();
    this.#send({ ...header, cmd: SUCCESS }, answer);
    for (const echo of echoes) echo();
  }

  #fail(header: Header | undefined, error: unknown): void {
    const { records } = this.#host;
    const refusal = error instanceof Refusal ? error : new Violation(String(error));
    const violated = refusal instanceof Violation;
    if (violated) records.violations.push(`${header ? `opcode ${header.opcode}` : "frame"}: ${refusal.message}`);
    if (header) this.#send({ ...header, cmd: FAILURE }, refusal.payload);
    if (violated || header?.opcode === LOGIN) this.end();
  }
}
