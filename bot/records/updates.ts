import { MaxError } from "../../core/errors.ts";
import type { ChatRecord, PersonRecord } from "../../core/model.ts";
import { shortHash } from "../../core/profile/folders.ts";
import { asTime, present } from "../../core/protocol/values.ts";
import { isObject, type JsonObject } from "../api/json.ts";
import { readPerson } from "./chats.ts";
import { mainList, objectOf, textOf } from "./fields.ts";
import { type MessageNews, readMessage } from "./messages.ts";

/** One event. Whatever its type, known or not, it is read for the same few things. */
export interface UpdateRecord {
  /** MAX gives events no id and may repeat them. This is the same for a repeat. */
  key: string;
  type: string;
  time: number;
  chatId?: string;
  /** What the event tells of its chat, when it tells the chat's kind. */
  chat?: ChatRecord;
  /** Who acted, joined or left. */
  person?: PersonRecord;
  news?: MessageNews;
  removedMessageId?: string;
  postId?: string;
  callbackId?: string;
  /** Of the pressed button, or of the link by which the bot was started. */
  payload?: string;
  title?: string;
  /** Who added the person, unless they came by a link. */
  inviterId?: string;
}

export interface UpdateBatch {
  updates: UpdateRecord[];
  /** Names the next event. */
  marker?: string;
}

/** Voice notes are known to arrive with no message. One such event must not cost the rest of its batch. */
function newsIn(message: unknown): MessageNews | undefined {
  try {
    return isObject(message) ? readMessage(message) : undefined;
  } catch (error) {
    if (error instanceof MaxError) return undefined;
    throw error;
  }
}

function chatIn(update: JsonObject, type: string, person?: PersonRecord): ChatRecord | undefined {
  const id = textOf(update.chat_id);
  if (id === undefined) return undefined;
  if (/^(dialog_|bot_started|bot_stopped)/.test(type)) {
    return present<ChatRecord>({ id, kind: "dialog", partnerId: person?.id });
  }
  if (typeof update.is_channel !== "boolean") return undefined;
  return { id, kind: update.is_channel ? "channel" : "group", left: type === "bot_removed" };
}

export function readUpdate(update: JsonObject): UpdateRecord {
  const type = textOf(update.update_type) ?? "unknown";
  const callback = objectOf(update.callback);
  const person = readPerson(update.user ?? callback.user);
  const news = newsIn(update.message);
  const chat = news?.chat ?? chatIn(update, type, person);
  return present({
    key: shortHash(JSON.stringify(news ? [type, update.timestamp, news.message, callback.callback_id] : update)),
    type,
    time: asTime(update.timestamp) ?? news?.message.time ?? 0,
    chatId: chat?.id ?? textOf(update.chat_id) ?? textOf(objectOf(objectOf(update.message).recipient).chat_id),
    chat,
    person,
    news,
    removedMessageId: type === "message_removed" || type === "comment_removed" ? textOf(update.message_id) : undefined,
    postId: news?.postId ?? textOf(update.post_id),
    callbackId: textOf(callback.callback_id),
    payload: textOf(callback.payload ?? update.payload),
    title: textOf(update.title),
    inviterId: textOf(update.inviter_id),
  });
}

export function readUpdates(answer: JsonObject): UpdateBatch {
  return { updates: mainList(answer, "updates").map(readUpdate), marker: textOf(answer.marker) };
}
