/** Takes in MAX's pushes: answers those that want it, drops repeats, and holds the rest until the login is handled. */
import { MESSAGE_PUSH, namedChat, type PushEvent, readPush } from "./events.ts";
import { CMD, encodeFrame, type Header, readableBody } from "./frame.ts";
import { addressFields } from "./operations/messages.ts";
import { ping } from "./operations/session.ts";
import { asFields, asId, type Fields } from "./values.ts";

export class PushIntake {
  readonly #send: (frame: Buffer) => void;
  readonly #onEvent: (event: PushEvent) => void;
  readonly #early: [opcode: number, body: Fields | undefined][] = [];
  #selfId: string | undefined;
  #lastSeq: number | undefined;

  constructor(send: (frame: Buffer) => void, onEvent: (event: PushEvent) => void) {
    this.#send = send;
    this.#onEvent = onEvent;
  }

  start(selfId: string): void {
    this.#selfId = selfId;
    for (const [opcode, body] of this.#early.splice(0)) this.#deliver(opcode, body);
  }

  take(header: Header, frame: Buffer): void {
    const { seq, opcode } = header;
    const acknowledge = (payload?: Fields) => this.#send(encodeFrame({ cmd: CMD.success, seq, opcode }, payload));
    if (opcode === ping.opcode) return acknowledge();
    const body = readableBody(frame, header);
    if (opcode === MESSAGE_PUSH && body !== undefined) {
      const [chatId, messageId] = [namedChat(body), asId(asFields(body.message)?.id)];
      if (chatId !== undefined && messageId !== undefined) acknowledge(addressFields({ chatId, messageId }));
    }
    if (this.#lastSeq !== undefined && !isNewer(seq, this.#lastSeq)) return;
    this.#lastSeq = seq;
    this.#deliver(opcode, body);
  }

  #deliver(opcode: number, body: Fields | undefined): void {
    if (this.#selfId === undefined) return void this.#early.push([opcode, body]);
    const event = readPush(opcode, body, this.#selfId);
    if (event !== undefined) this.#onEvent(event);
  }
}

/** MAX may repeat a push, and its counter wraps at 16 bits. */
function isNewer(seq: number, last: number): boolean {
  const ahead = (seq - last) & 0xffff;
  return ahead > 0 && ahead < 0x8000;
}
