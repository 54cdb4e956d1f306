/** One login: its connection, and what is known to be current for as long as that lasts. */
import type { ChatRecord, MessageRecord } from "../model.ts";
import type { Permit } from "../policy/permit.ts";
import type { ProfileData } from "../profile/data.ts";
import type { Connection, RequestOptions } from "../protocol/connection.ts";
import type { ServerConfig } from "../protocol/limits.ts";
import type { ReadOperation, WriteOperation } from "../protocol/operation.ts";
import { contactInfo } from "../protocol/operations/contacts.ts";
import type { Login } from "../protocol/operations/session.ts";
import type { ChatEntry } from "../protocol/records/chat.ts";
import type { Archive } from "../store/archive.ts";
import type { Stretch } from "../store/stretches.ts";
import { unlessAborted } from "../waiting.ts";
import type { Asking } from "./asking.ts";
import { refreshChats, SHORT_LIST, syncChatList } from "./chat-list.ts";
import { awaitTurn } from "./pace.ts";

const PEOPLE_PER_REQUEST = 100;

export class Session {
  readonly connection: Connection;
  readonly login: Login;
  readonly archive: Archive;
  /** Set when the login asked only for the chats that changed after this time. */
  readonly resumedFrom: number | undefined;
  readonly openedAt = Date.now();
  /** The history that has been compared with MAX's, by chat. Pushes keep it current. */
  readonly checked = new Map<string, Stretch[]>();
  /** Chats of which a push said too little. */
  readonly doubtfulChats = new Set<string>();
  /** The whole chat list is current. */
  listed = false;
  /** The time of the newest message that this login has heard of. Other processes write to the archive too. */
  heardUntil: number;
  readonly #erasures: number;
  readonly #data: ProfileData;
  readonly #ended = new AbortController();
  readonly #mutes: Record<string, number> = {};
  readonly #unnamedPartners = new Set<string>();
  /** People whom MAX did not show. They are not asked for again. */
  readonly #unknownPeople = new Set<string>();
  /** People who have come on this connection. */
  readonly #currentPeople: Set<string>;
  readonly #awaitingSync = new Set<Asking>();
  #readToEnd: "wanted" | "done" | undefined;
  #syncing: Promise<void> | undefined;

  constructor(data: ProfileData, connection: Connection, login: Login, resumedFrom?: number) {
    this.#data = data;
    this.connection = connection;
    this.login = login;
    this.resumedFrom = resumedFrom;
    this.#currentPeople = new Set(login.people.map(({ id }) => id));
    const archive = this.archive = data.archive(login.self.id);
    this.#erasures = archive.erasures;
    this.heardUntil = login.resume.chatsSync;
    archive.transaction(() => {
      // A fresh login names every muted chat, so the others are not muted.
      const unmuted = resumedFrom === undefined ? archive.chats.all().filter((chat) => chat.mutedUntil) : [];
      this.applyConfig({
        limits: {},
        mutes: { ...Object.fromEntries(unmuted.map(({ id }) => [id, 0])), ...login.mutes },
      });
      archive.people.put([...login.people.map((person) => ({ status: "contact" as const, ...person })), login.self]);
      this.storeChats(login.chats, { listed: true });
      archive.messages.put(login.messages);
    });
  }

  /** Aborted when the connection ends. */
  get signal(): AbortSignal {
    return this.#ended.signal;
  }

  /** Another process has run `store clear` since the login. */
  get isErased(): boolean {
    return this.archive.erasures !== this.#erasures;
  }

  get isCurrent(): boolean {
    return this.listed && this.#readToEnd !== "wanted" && this.doubtfulChats.size + this.#unnamedPartners.size === 0;
  }

  end(reason: Error): void {
    this.connection.close();
    this.#ended.abort(reason);
  }

  async read<Input, Output>(operation: ReadOperation<Input, Output>, input: Input, call: Asking): Promise<Output> {
    await awaitTurn(this.#data, this.login.self.id, call);
    return await this.connection.read(operation, input, requestOptions(call));
  }

  async write<Input, Output>(
    permit: Permit,
    operation: WriteOperation<Input, Output>,
    input: Input,
    call: Asking,
  ): Promise<Output> {
    await awaitTurn(this.#data, this.login.self.id, call);
    return await this.connection.write(permit, operation, input, requestOptions(call));
  }

  applyConfig({ limits, mutes }: ServerConfig): void {
    Object.assign(this.login.limits, limits);
    Object.assign(this.#mutes, mutes);
    for (const [id, mutedUntil] of Object.entries(mutes)) this.archive.chats.update(id, { mutedUntil });
  }

  /** `listed`: they come from the account's own list, so it is in them unless they say otherwise. */
  storeChats(entries: readonly ChatEntry[], { listed = false } = {}): void {
    const { chats, messages, coverage } = this.archive;
    this.archive.transaction(() => {
      for (const { chat, lastMessage, pinnedMessage } of entries) {
        const held: Partial<ChatRecord> = chats.get(chat.id) ?? {};
        if (held.pinnedMessageId !== undefined && pinnedMessage === undefined) {
          delete held.pinnedMessageId;
          chats.forget(chat.id);
        }
        const mutedUntil = this.#mutes[chat.id] ?? held.mutedUntil;
        chats.put([{ ...held, ...listed && { left: false }, ...chat, mutedUntil }]);
        // A message that was missed may share its millisecond with the last one held.
        if (lastMessage && messages.put([lastMessage]).added.length > 0 && listed) coverage.doubtEnd(chat.id);
        if (pinnedMessage) messages.put([pinnedMessage]);
        if (chat.partnerId !== undefined) this.#unnamedPartners.add(chat.partnerId);
      }
    });
  }

  /** Stores a message that has just been sent or pushed, and says whether it was new. Call it before updating its chat. */
  storeLatest(message: MessageRecord): boolean {
    const { chats, messages, coverage } = this.archive;
    const { chatId, time } = message;
    this.heardUntil = Math.max(this.heardUntil, time);
    return this.archive.transaction(() => {
      const listed = this.listed || this.login.chats.some(({ chat }) => chat.id === chatId);
      const before = listed && !this.doubtfulChats.has(chatId) ? chats.get(chatId)?.lastEventTime : undefined;
      if (before !== undefined) coverage.extend(chatId, before, time);
      return messages.put([message]).added.length > 0;
    });
  }

  /** Makes the chat list whole and current, with the names of its dialogs. Once it is, this asks nothing. */
  async syncChats(call: Asking): Promise<void> {
    if (this.isCurrent) return;
    // The work is shared: it ends with the connection, and reports to all who wait for it.
    const waiting = this.#awaitingSync.add(call);
    const shared: Asking = {
      signal: this.signal,
      settings: call.settings,
      trace: (entry) => waiting.forEach((one) => one.trace?.(entry)),
      notice: (text) => waiting.forEach((one) => one.notice?.(text)),
      progress: (progress) => waiting.forEach((one) => one.progress?.(progress)),
    };
    this.#syncing ??= this.#sync(shared).finally(() => this.#syncing = undefined);
    await unlessAborted(this.#syncing, call.signal).finally(() => waiting.delete(call));
  }

  /** The same, but a short list is not taken on trust from earlier connections. */
  recheckChats(call: Asking): Promise<void> {
    if (!this.archive.chats.hasMoreThan(SHORT_LIST)) this.#readToEnd ??= "wanted";
    return this.syncChats(call);
  }

  async #sync(call: Asking): Promise<void> {
    while (!this.isCurrent) {
      const toEnd = this.#readToEnd === "wanted";
      if (!this.listed || toEnd) {
        if (await syncChatList(this, toEnd, call)) this.#readToEnd = "done";
        for (const { partnerId } of this.archive.chats.all()) {
          if (partnerId !== undefined) this.#unnamedPartners.add(partnerId);
        }
        this.listed = true;
      }
      await drain(this.doubtfulChats, (ids) => refreshChats(this, ids, call));
      await drain(this.#unnamedPartners, (ids) => this.syncPeople(ids, call));
    }
  }

  /** Fetches those who are not in the archive yet. */
  syncPeople(ids: Iterable<string>, call: Asking): Promise<void> {
    return this.#readPeople(this.archive.people.missing(ids), call);
  }

  refreshPeople(ids: readonly string[], call: Asking): Promise<void> {
    return this.#readPeople(ids.filter((id) => !this.#currentPeople.has(id)), call);
  }

  async #readPeople(ids: readonly string[], call: Asking): Promise<void> {
    const wanted = ids.filter((id) => !this.#unknownPeople.has(id));
    for (let at = 0; at < wanted.length; at += PEOPLE_PER_REQUEST) {
      const personIds = wanted.slice(at, at + PEOPLE_PER_REQUEST);
      const people = await this.read(contactInfo, { personIds }, call)
        .catch((error) => error.code === "not_found" ? [] : Promise.reject(error));
      this.archive.people.put(people);
      for (const id of personIds) this.#currentPeople.add(id);
      for (const id of this.archive.people.missing(personIds)) this.#unknownPeople.add(id);
    }
  }
}

function requestOptions({ signal, settings, trace }: Asking): RequestOptions {
  return { signal, timeoutMs: settings.timeoutMs, trace };
}

/** An id leaves the set only once it has been handled. */
async function drain(ids: Set<string>, handle: (ids: string[]) => Promise<void>): Promise<void> {
  const taken = [...ids];
  await handle(taken);
  for (const id of taken) ids.delete(id);
}
