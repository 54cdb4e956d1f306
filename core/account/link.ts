/** What actions use to reach MAX. It outlives its connections: a lost one is opened again when it is needed. */
import { MaxError, mayHaveArrived, toMaxError } from "../errors.ts";
import type { Permit } from "../policy/permit.ts";
import type { Limits } from "../protocol/limits.ts";
import type { ReadOperation, WriteOperation } from "../protocol/operation.ts";
import { sendMessage, type Sent } from "../protocol/operations/messages.ts";
import type { ChatEntry } from "../protocol/records/chat.ts";
import type { Archive } from "../store/archive.ts";
import { DatabaseError } from "../store/sqlite.ts";
import type { Stretch } from "../store/stretches.ts";
import type { Asking } from "./asking.ts";
import type { LiveEvent, LiveEvents } from "./events.ts";
import { distrust } from "./pushes.ts";
import type { Session } from "./session.ts";

/** The side of the account that a link stands on. */
export interface SessionSource {
  readonly events: LiveEvents;
  readonly session: Session | undefined;
  connect(call: Asking): Promise<Session>;
  rest(ms: number, call: Asking): Promise<void>;
  replaceToken(token: string, call: Asking): Promise<void>;
}

const NAMES_MS = 2000;

export class Link {
  readonly selfId: string;
  readonly archive: Archive;
  readonly #source: SessionSource;
  #session: Session;

  constructor(source: SessionSource, session: Session) {
    this.selfId = session.login.self.id;
    this.archive = session.archive;
    this.#source = source;
    this.#session = session;
  }

  /** The address that was dialled. The demo's changes from run to run. */
  get endpoint(): string {
    return this.#session.connection.url;
  }

  get limits(): Limits {
    return this.#session.login.limits;
  }

  /** The history that has been compared with MAX's on the present connection, by chat. */
  get checked(): Map<string, Stretch[]> {
    const { connection, isErased, checked } = this.#session;
    return connection.isOpen && !isErased ? checked : new Map();
  }

  /** MAX's clock. */
  now(): number {
    return Date.now() + this.#session.login.resume.time - this.#session.openedAt;
  }

  read<Input, Output>(operation: ReadOperation<Input, Output>, input: Input, call: Asking): Promise<Output> {
    return this.#reading(call, (session) => session.read(operation, input, call));
  }

  /** Never repeats anything. It connects first, so whoever may repeat a write just calls it again. */
  async write<Input, Output>(
    permit: Permit,
    operation: WriteOperation<Input, Output>,
    input: Input,
    call: Asking,
  ): Promise<Output> {
    const session = await this.#connected(call);
    try {
      const output = await session.write(permit, operation, input, call);
      // MAX does not push a connection its own sends.
      const message = operation.opcode === sendMessage.opcode ? (output as Partial<Sent>).message : undefined;
      if (message && !message.scheduledAt) {
        this.keep(message.chatId, () => session.storeLatest(message));
        // By then its action has added the chat, if that is new.
        setImmediate(() => this.#source.events.tell({ type: "message", message, edited: false }));
      }
      return output;
    } catch (error) {
      if (mayHaveArrived(error)) distrust(session, (input as { chatId?: string } | undefined)?.chatId);
      throw error;
    }
  }

  /** Stores what a write did to a chat. The write stands if that fails, and the chat is then read from MAX again. */
  keep(chatId: string, store: () => void, notice?: Asking["notice"]): void {
    try {
      this.archive.transaction(store);
    } catch (error) {
      if (!(error instanceof DatabaseError)) throw error;
      distrust(this.#session, chatId);
      notice?.(`MAX did it, but the archive could not be updated. ${error.message}`);
    }
  }

  /** Makes the chat list whole and current, with the names of its dialogs. Once it is, this asks nothing. */
  syncChats(call: Asking): Promise<void> {
    return this.#reading(call, (session) => session.syncChats(call));
  }

  /** The same, but a short list is read to its end, once a connection: a rename need not move a chat up. */
  recheckChats(call: Asking): Promise<void> {
    return this.#reading(call, (session) => session.recheckChats(call));
  }

  /** Fetches these people, held or not, once a connection. */
  refreshPeople(ids: readonly string[], call: Asking): Promise<void> {
    return this.#reading(call, (session) => session.refreshPeople(ids, call));
  }

  /** Fetches those who are not in the archive yet. */
  async syncPeople(ids: readonly string[], call: Asking): Promise<void> {
    const missing = this.archive.people.missing(ids);
    if (missing.length > 0) await this.#reading(call, (session) => session.syncPeople(missing, call));
  }

  /** Fetches new chats and these people if that goes quickly: an event is worth more than its names. */
  async nameWhatIsNew(personIds: readonly string[], { settings, signal }: Asking): Promise<void> {
    const session = this.#source.session;
    if (!session?.connection.isOpen || (session.isCurrent && this.archive.people.missing(personIds).length === 0)) {
      return;
    }
    const call = { settings, background: true, signal: AbortSignal.any([signal, AbortSignal.timeout(NAMES_MS)]) };
    await session.syncChats(call).then(() => session.syncPeople(personIds, call)).catch(() => {});
  }

  storeChats(entries: readonly ChatEntry[]): void {
    this.#session.storeChats(entries);
  }

  /** A pause in long work. Without a server, other commands can have the connection meanwhile. */
  rest(ms: number, call: Asking): Promise<void> {
    return this.#source.rest(ms, call);
  }

  /** Keeps a token that an answer brought. */
  replaceToken(token: string, call: Asking): Promise<void> {
    return this.#source.replaceToken(token, call);
  }

  /** What happens from this moment on, across lost connections: messages missed meanwhile are told on return. */
  events({ signal }: Pick<Asking, "signal">): AsyncGenerator<LiveEvent> {
    return this.#source.events.subscribe(this.archive, signal);
  }

  /** A read changes nothing, so one that a dropped connection cut off gets one more try. */
  async #reading<Result>(call: Asking, read: (session: Session) => Promise<Result>): Promise<Result> {
    const session = await this.#connected(call);
    try {
      return await read(session);
    } catch (error) {
      if (call.background || toMaxError(error).code !== "network_error") throw error;
      return await read(await this.#connected(call));
    }
  }

  async #connected(call: Asking): Promise<Session> {
    call.signal.throwIfAborted();
    const session = await this.#source.connect(call);
    if (session.login.self.id === this.selfId) return this.#session = session;
    throw new MaxError("authentication_error", "The profile has logged in to another account meanwhile.", {
      hint: "Run the command again if it is meant for that account.",
    });
  }
}
