import type { ChatRecord, MessageRecord, PersonRecord } from "../core/model.ts";
import type { Archive } from "../core/store/archive.ts";
import { oldestFirst } from "../core/store/message-row.ts";
import type { Changes } from "../core/store/messages.ts";
import type { Stretch } from "../core/store/stretches.ts";
import type { JsonObject } from "./api/json.ts";
import { readChat, readPerson } from "./records/chats.ts";
import { type MessageNews, readMessage } from "./records/messages.ts";
import type { UpdateRecord } from "./records/updates.ts";

/** The message under a pressed button. */
interface Press {
  chatId: string;
  messageId?: string;
}

const JOIN = "join.";
const isJoin = ({ id }: MessageRecord) => id.startsWith(JOIN);

/** A join as the service message that an account would see, which is what the moderation rules judge. */
function joinMessage({ time, inviterId }: UpdateRecord, chatId: string, personId: string): MessageRecord {
  const event = inviterId === undefined ? { event: "joinByLink" } : { event: "add", personIds: [personId] };
  const senderId = inviterId ?? personId;
  return {
    id: `${JOIN}${personId}.${time}`,
    chatId,
    time,
    senderId,
    text: "",
    attachments: [{ kind: "event", ...event }],
  };
}

/**
 * Puts what MAX says into the bot's archive. MAX has no call that lists a bot's chats, finds a person's dialog or
 * explains a callback, so these are known only from here.
 */
export class Memory {
  readonly #archive: Archive;

  constructor(archive: Archive) {
    this.#archive = archive;
  }

  dialogOf(personId: string): string | undefined {
    return this.#archive.meta.get(`bot dialog ${personId}`);
  }

  press(callbackId: string): Press | undefined {
    return this.#archive.meta.get(`bot press ${callbackId}`);
  }

  noteChat(chat: ChatRecord, time = chat.lastEventTime): void {
    const { chats, meta } = this.#archive;
    const held = chats.get(chat.id);
    chats.put([{ ...chat, lastEventTime: Math.max(time ?? 0, held?.lastEventTime ?? 0) || undefined }]);
    if (chat.partnerId && chat.partnerId !== held?.partnerId) meta.set(`bot dialog ${chat.partnerId}`, chat.id);
  }

  /** Stores MAX's description of a chat. */
  learnChat(answer: JsonObject): ChatRecord {
    const chat = readChat(answer);
    this.#archive.transaction(() => {
      // An empty title says that MAX has been asked for one.
      this.noteChat({ title: "", description: "", pinnedMessageId: "", ...chat });
      this.notePeople([readPerson(answer.dialog_with_user)]);
    });
    return this.#archive.chats.get(chat.id)!;
  }

  notePeople(people: readonly (PersonRecord | undefined)[]): void {
    this.#archive.people.put(people.filter((person) => person !== undefined));
  }

  /** Stores messages as MAX has just given them. Comments are left out: they are no part of a channel's history. */
  learnMessages(answers: readonly JsonObject[]): MessageRecord[] {
    const all = answers.map(readMessage);
    return this.#archive.transaction(() => {
      const records = all.map((news) => this.#fresh(news));
      this.#archive.messages.put(records.filter((_, index) => all[index]!.postId === undefined));
      return records;
    });
  }

  /** Stores a page that holds all of a stretch of history. `mark` was taken before it was asked for. */
  learnStretch(chatId: string, stretch: Stretch, page: readonly MessageNews[], mark: number): Changes {
    const { messages } = this.#archive;
    return this.#archive.transaction(() => {
      const range = { after: { time: stretch.from - 1 }, before: { time: stretch.to + 1 } };
      // Joins are known only from events, so their absence from history means nothing.
      const joins = messages.page(chatId, { ...range, limit: Infinity, from: "newest" }).filter(isJoin);
      const records = [...page.map((news) => this.#fresh(news)), ...joins].sort(oldestFirst);
      return messages.putStretch(chatId, stretch, records, mark);
    });
  }

  /** Reads comments in a channel, and keeps only their authors. */
  learnComments(chatId: string, answers: readonly JsonObject[]): MessageRecord[] {
    const all = answers.map((comment) => readMessage({ ...comment, recipient: { chat_id: chatId } }));
    this.notePeople(all.flatMap(({ people }) => people));
    return all.map(({ message }) => message);
  }

  learnUpdates(updates: readonly UpdateRecord[]): void {
    const { messages, chats, meta } = this.#archive;
    this.#archive.transaction(() => {
      for (const update of updates) {
        const { type, time, chatId, chat, person, news, removedMessageId, postId, callbackId, title } = update;
        this.notePeople([person]);
        if (chat) this.noteChat(chat, time);
        if (news) this.#noteSetting(news);
        if (chatId === undefined) continue;
        if (title !== undefined) this.noteChat({ kind: "group", ...chats.get(chatId), id: chatId, title }, time);
        if (callbackId !== undefined) meta.set(`bot press ${callbackId}`, { chatId, messageId: news?.message.id });
        if (postId !== undefined || type.startsWith("comment_")) continue;
        if (news) messages.put([type === "message_edited" ? { ...news.message, editedAt: time } : news.message]);
        if (type === "user_added" && person) messages.put([joinMessage(update, chatId, person.id)]);
        if (removedMessageId !== undefined) messages.remove(chatId, [removedMessageId]);
      }
    });
  }

  #noteSetting({ message, chat, people }: MessageNews): void {
    this.notePeople(people);
    this.noteChat(chat, message.time);
  }

  /** MAX does not say when a message was edited. A fresh copy must win over the held one all the same. */
  #fresh(news: MessageNews): MessageRecord {
    const { message } = news;
    this.#noteSetting(news);
    const held = this.#archive.messages.get(message.chatId, message.id);
    if (!held) return message;
    return {
      ...message,
      editedAt: held.text === message.text ? held.editedAt : Math.max(Date.now(), held.editedAt ?? 0),
    };
  }
}
