import type { LinkedMessage, Markup, MessageContent, MessageRecord, Reactions } from "../../model.ts";
import { messageTime } from "../ids.ts";
import { asFields, asId, asList, asNumber, asString, asTime, type Fields, optionalList, required } from "../values.ts";
import { readAttachment } from "./attachment.ts";

/** A message does not name its chat: that comes from the request or the push. */
export function readMessage(value: unknown, chatId: string): MessageRecord {
  const raw = required(asFields(value), "a message");
  const message = content(raw, required(asId(raw.id), "a message's id")) as MessageRecord;
  message.chatId = chatId;

  // An edit may come without its time. It must still count as newer than the message as first sent.
  if (raw.status === "EDITED") message.editedAt = asTime(raw.updateTime) ?? message.time;
  if (raw.status === "REMOVED") message.deleted = true;
  const scheduledAt = asTime(asFields(raw.delayedAttributes)?.timeToFire);
  if (scheduledAt !== undefined) message.scheduledAt = scheduledAt;

  const link = asFields(raw.link);
  if (link?.type === "REPLY") message.replyTo = linked(link, message.id);
  if (link?.type === "FORWARD") message.forwarded = linked(link, message.id);
  return message;
}

function content(raw: Fields, id: string): MessageContent {
  const message: MessageContent = {
    id,
    time: asTime(raw.time) ?? messageTime(id),
    text: required(asString(raw.text ?? ""), "a message's text"),
    attachments: optionalList(raw.attaches, "a message's `attaches`").map(readAttachment),
  };
  const senderId = asId(raw.sender);
  if (senderId !== undefined) message.senderId = senderId;
  const markup = asList(raw.elements, readMarkup);
  if (markup?.length) message.markup = markup;
  return message;
}

function linked(link: Fields, outerId: string): LinkedMessage {
  const raw = asFields(link.message) ?? {};
  const message: LinkedMessage = content(raw, asId(raw.id) ?? asId(link.messageId) ?? outerId);
  const chatId = asId(link.chatId);
  if (chatId !== undefined) message.chatId = chatId;
  const chatTitle = asString(link.chatName);
  if (chatTitle !== undefined) message.chatTitle = chatTitle;
  return message;
}

function readMarkup(value: unknown): Markup | undefined {
  const raw = asFields(value) ?? {};
  const type = asString(raw.type);
  const length = asNumber(raw.length);
  if (type === undefined || length === undefined) return undefined;
  const markup: Markup = { type, from: asNumber(raw.from) ?? 0, length };
  const url = asString(asFields(raw.attributes)?.url);
  if (url !== undefined) markup.url = url;
  return markup;
}

export function readReactionInfo(value: unknown): Reactions {
  const info = required(asFields(value ?? {}), "the reactions");
  const counts = optionalList(info.counters, "`counters`").flatMap((counter) => {
    const { reaction, count } = asFields(counter) ?? {};
    return typeof reaction === "string" ? [{ emoji: reaction, count: asNumber(count) ?? 0 }] : [];
  });
  const own = asString(info.yourReaction);
  return own ? { counts, own } : { counts };
}
