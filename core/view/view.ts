import type { CallContext } from "../actions/action.ts";
import {
  type ChatRecord,
  isMuted,
  type LinkedMessage,
  type MessageContent,
  type MessageRecord,
  type PersonRecord,
  SAVED_CHAT_ID,
} from "../model.ts";
import { hiddenFrom } from "../policy/chat-lists.ts";
import { dialogId } from "../protocol/ids.ts";
import type { Archive } from "../store/archive.ts";
import { codesIn, withoutCodes } from "../store/mask.ts";
import type { Keep } from "../store/records.ts";
import { chatTitle, namelessPerson } from "../store/titles.ts";
import { maskPhone } from "../text/names.ts";
import { isoTime } from "../text/time.ts";
import type { Chat, ChatDetails, Message, Person, Quote } from "./values.ts";

const optionalTime = (time: number | undefined) => time ? isoTime(time) : undefined;

/**
 * The archive as one caller may see it. For an agent, hidden chats do not exist and one-time codes are masked.
 * It holds the rules as they were when it was made, so a stream takes a `currentView` for each event.
 */
export class View {
  readonly selfId: string;
  readonly hiddenChats: string[];
  readonly masksCodes: boolean;
  readonly #archive: Archive;
  readonly #isAccount: boolean;
  readonly #names = new Map<string, string>();

  constructor(
    { data, caller, settings }: Pick<CallContext, "data" | "caller" | "settings">,
    selfId = data.requireAccountId(),
  ) {
    this.selfId = selfId;
    this.hiddenChats = hiddenFrom(caller, data.facts);
    this.masksCodes = caller.role === "agent" && settings.maskCodes;
    this.#archive = data.archive(selfId);
    this.#isAccount = data.profile.kind === "account";
  }

  sees(chatId: string): boolean {
    return !this.hiddenChats.includes(chatId);
  }

  /** Latest activity first, with those that the account has left. */
  chatRecords(): readonly ChatRecord[] {
    return this.#seen(this.#archive.chats.all());
  }

  unreadChats(): readonly ChatRecord[] {
    return this.#seen(this.#archive.chats.unread());
  }

  chatsActiveSince(time: number): readonly ChatRecord[] {
    return this.#seen(this.#archive.chats.activeSince(time));
  }

  /** Those that the account has left, or of which the archive has only messages. */
  absentChats(): readonly ChatRecord[] {
    return this.#seen(this.#archive.chats.absent());
  }

  /** The first of those that pass `keep`, which is asked only about chats that may have `part` in their title or id. */
  findChats(part: string, keep: Keep<ChatRecord>, most?: number): ChatRecord[] {
    return this.#archive.chats.find(part, (chat) => this.sees(chat.id) && keep(chat), most);
  }

  chatRecord(id: string): ChatRecord | undefined {
    if (!this.sees(id)) return undefined;
    return this.#archive.chats.get(id) ?? (id === SAVED_CHAT_ID && this.#isAccount ? { id, kind: "saved" } : undefined);
  }

  title(chat: ChatRecord): string {
    return chatTitle(chat, (personId) => this.name(personId));
  }

  titleOf(chatId: string): string {
    return this.title(this.chatRecord(chatId) ?? { id: chatId, kind: "group" });
  }

  chat(record: ChatRecord): Chat {
    const { id, kind, unread = 0 } = record;
    return {
      id,
      kind,
      title: this.title(record),
      unread,
      muted: isMuted(record) || undefined,
      left: record.left || undefined,
      lastActivity: optionalTime(record.lastEventTime),
    };
  }

  chatDetails(record: ChatRecord): ChatDetails {
    const { description, partnerId, memberCount, ownerId, adminIds, link, isPublic, options, pinnedMessageId } = record;
    const group = {
      memberCount,
      ownerId,
      adminIds,
      link: link || undefined,
      isPublic,
      options,
      pinnedMessageId: pinnedMessageId || undefined,
    };
    return {
      ...this.chat(record),
      description: description || undefined,
      partnerId,
      ...group,
      joinPending: record.joinPending || undefined,
    };
  }

  /** Those with whom the account has a tie: a status, or a dialog. A hidden dialog's partner would give it away. */
  acquaintances(keep: Keep<PersonRecord>, most?: number): PersonRecord[] {
    return this.#archive.people.acquaintances((one) => this.#seesDialogWith(one.id) && keep(one), most);
  }

  /** Everyone who can be found by name. Once a chat is hidden, a stranger must have written in one that is not. */
  people(part: string, keep: Keep<PersonRecord> = () => true, most?: number): PersonRecord[] {
    const hides = this.hiddenChats.length > 0;
    return this.#archive.people.find(part, (one) => keep(one) && (!hides || this.#hasMet(one)), most);
  }

  name(personId: string): string {
    let name = this.#names.get(personId);
    if (name === undefined && (name = this.#archive.people.get(personId)?.name)) this.#names.set(personId, name);
    return name || namelessPerson(personId);
  }

  person({ id, name, username, phone, description, isBot, status }: PersonRecord): Person {
    const ties = this.#seesDialogWith(id) ? { phone: phone && maskPhone(phone), status } : {};
    return { id, name: name || namelessPerson(id), username, description, isBot, ...ties };
  }

  /** Whether this caller is shown less than the message holds. Such a message must not be passed on or read out. */
  withholds(message: MessageRecord): boolean {
    const fromHidden = [message, message.forwarded, message.replyTo].some((one) =>
      one?.chatId !== undefined && !this.sees(one.chatId)
    );
    return fromHidden || (this.masksCodes && codesIn(message).length > 0);
  }

  message(stored: MessageRecord): Message {
    if (!this.sees(stored.chatId)) {
      throw new Error("An action asked for a message of a chat that its caller cannot see.");
    }
    const record = this.masksCodes ? withoutCodes(stored) : stored;
    const forwarded = this.#quote(record.forwarded);
    const { id, ...content } = this.#content(record, () => this.titleOf(record.chatId));
    return {
      id,
      chatId: record.chatId,
      ...content,
      outgoing: record.senderId === this.selfId || undefined,
      editedAt: optionalTime(record.editedAt),
      deleted: record.deleted || undefined,
      replyTo: this.#quote(record.replyTo),
      forwarded,
      scheduledAt: optionalTime(record.scheduledAt),
      // The transcript of a forward is the forwarded voice's.
      transcript: record.forwarded && !forwarded ? undefined : record.transcript,
    };
  }

  /** With its chat's title, for a list that spans chats. */
  messageInChat(record: MessageRecord): Message {
    return { ...this.message(record), chat: this.titleOf(record.chatId) };
  }

  #seen(chats: readonly ChatRecord[]): readonly ChatRecord[] {
    return this.hiddenChats.length === 0 ? chats : chats.filter(({ id }) => this.sees(id));
  }

  #hasMet({ id, status }: PersonRecord): boolean {
    if (!this.#seesDialogWith(id)) return false;
    return status !== undefined || id === this.selfId || this.chatRecord(dialogId(this.selfId, id)) !== undefined ||
      this.#archive.messages.hasWrittenOutside(id, this.hiddenChats);
  }

  #seesDialogWith(personId: string): boolean {
    return this.hiddenChats.length === 0 || this.sees(dialogId(this.selfId, personId));
  }

  #content({ id, senderId, time, text, markup, attachments }: MessageContent, channel: () => string) {
    return {
      id,
      senderId: senderId ?? null,
      sender: senderId === undefined ? channel() : this.name(senderId),
      time: isoTime(time),
      text,
      markup,
      attachments: attachments.map((one) =>
        one.kind === "event" && one.personIds
          ? { ...one, people: one.personIds.map((person) => this.name(person)) }
          : one
      ),
    };
  }

  #quote(linked: LinkedMessage | undefined): Quote | undefined {
    if (!linked || (linked.chatId !== undefined && !this.sees(linked.chatId))) return undefined;
    const { chatId, chatTitle } = linked;
    return { ...this.#content(linked, () => chatTitle ?? "a channel"), chatId, chat: chatTitle };
  }
}

/** The view under the settings and lists as they are now. */
export function currentView({ data, caller, view }: Pick<CallContext, "data" | "caller"> & { view: View }): View {
  return new View({ data, caller, settings: data.profile.settings() }, view.selfId);
}

/** Everyone whom these messages name, so that their names can be fetched first. */
export function peopleIn(messages: readonly MessageRecord[]): string[] {
  const ids = messages.flatMap((message) => [
    message.senderId,
    message.replyTo?.senderId,
    message.forwarded?.senderId,
    ...message.attachments.flatMap((one) => one.kind === "event" ? one.personIds ?? [] : []),
  ]);
  return [...new Set(ids.filter((id) => id !== undefined))];
}
