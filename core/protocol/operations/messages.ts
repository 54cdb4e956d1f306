import type { Markup, MessageRecord } from "../../model.ts";
import { nothing, reading, writing } from "../operation.ts";
import { bareId, wrappedId } from "../pack.ts";
import { readMessage } from "../records/message.ts";
import { asFields, asId, asList, asNumber, type Fields, mainList, required } from "../values.ts";

export interface MessageAddress {
  chatId: string;
  messageId: string;
}

export function addressFields({ chatId, messageId }: MessageAddress): Fields {
  return { chatId: wrappedId(chatId), messageId: wrappedId(messageId) };
}

function messageList(answer: Fields, { chatId }: { chatId: string }): MessageRecord[] {
  return mainList(answer, "messages").map((message) => readMessage(message, chatId));
}

/**
 * `backward` messages ending with the one at the time `from`, then `forward` after it; with `backward` 0, `forward`
 * messages starting with it. Oldest first. These five fields mark nothing read.
 */
export const readHistory = reading({
  opcode: 49,
  summary: "Messages around a time",
  confidence: "measured",
  source: "max-cli",
  request: (input: { chatId: string; from: number; backward?: number; forward?: number }) => ({
    chatId: wrappedId(input.chatId),
    from: input.from,
    forward: input.forward ?? 0,
    backward: input.backward ?? 0,
    getMessages: true,
  }),
  answer: messageList,
});

export const readScheduled = reading({
  opcode: 49,
  summary: "A chat's queue of scheduled messages",
  confidence: "measured on JSON",
  source: "max-cli",
  request: ({ chatId }: { chatId: string }) => ({
    chatId: wrappedId(chatId),
    from: 1,
    forward: 100,
    backward: 0,
    forwardTime: 0,
    backwardTime: 0,
    itemType: "DELAYED",
    getChat: false,
    getMessages: true,
  }),
  answer: messageList,
});

/** An attachment exactly as MAX sent it. It holds tokens, so it is never stored or shown. */
export type RawAttachment = Fields;

export interface FetchedMessage {
  message: MessageRecord;
  /** In the order of `message.attachments`. */
  rawAttachments: RawAttachment[];
  /** In the order of `message.forwarded.attachments`. */
  rawForwarded: RawAttachment[];
}

/** The same read as `readHistory`, for whoever needs what the archive does not keep. */
export const readRawHistory = reading({
  ...readHistory,
  summary: "Messages around a time, with their attachments as sent",
  answer: (answer, { chatId }): FetchedMessage[] =>
    mainList(answer, "messages").map((raw) => {
      const message = readMessage(raw, chatId);
      const original = message.forwarded && asFields(asFields(raw)?.link)?.message;
      return { message, rawAttachments: rawAttachments(raw), rawForwarded: rawAttachments(original) };
    }),
});

function rawAttachments(message: unknown): RawAttachment[] {
  return asList(asFields(message)?.attaches, (item) => item === null ? undefined : asFields(item) ?? {}) ?? [];
}

/** What an upload has given, ready to attach. A file takes no other attachment beside it. */
export type OutgoingAttachment =
  | { kind: "photo"; token: string }
  | { kind: "file"; id: string }
  | { kind: "video"; id: string; token: string }
  | { kind: "voice"; id: string; token: string; durationMs: number; wave: Uint8Array };

function attachmentFields(attachment: OutgoingAttachment): Fields {
  switch (attachment.kind) {
    case "photo":
      return { _type: "PHOTO", photoToken: attachment.token };
    case "file":
      return { _type: "FILE", fileId: bareId(attachment.id) };
    case "video":
      return { _type: "VIDEO", videoId: bareId(attachment.id), token: attachment.token, videoType: 0 };
    case "voice": {
      const { id, durationMs, wave, token } = attachment;
      return { _type: "AUDIO", audioId: bareId(id), duration: Math.round(durationMs), wave, token };
    }
  }
}

function elements(markup: readonly Markup[] = []): Fields[] {
  return markup.map(({ type, from, length, url }) => ({ type, from, length, attributes: url ? { url } : undefined }));
}

export interface Envelope {
  chatId: string;
  /** MAX keeps one message for one `cid`: reuse it only to repeat the same send. */
  cid: number;
  silent?: boolean;
}

export interface Sent {
  message: MessageRecord;
  /** The chat's unread count after the send. */
  unread?: number;
}

export function envelopeFields({ chatId, silent }: Envelope, message: Fields): Fields {
  return { chatId: wrappedId(chatId), message, notify: !silent };
}

/** The answer may leave out what the request has said, and no push will bring it to the connection that sent it. */
function readOwn(answer: Fields, { chatId, text }: { chatId: string; text?: string }, selfId: string): MessageRecord {
  const raw = required(asFields(answer.message), "a message");
  // A repeated `cid` brings back its first message, which may lie in another chat.
  return readMessage(
    { text, sender: raw.type === "CHANNEL" ? undefined : selfId, ...raw },
    asId(answer.chatId) ?? chatId,
  );
}

export function readSent(answer: Fields, input: Envelope, selfId: string): Sent {
  return { message: readOwn(answer, input, selfId), unread: asNumber(answer.unread) };
}

export interface OutgoingMessage extends Envelope {
  text: string;
  markup?: readonly Markup[];
  attachments?: readonly OutgoingAttachment[];
  replyToId?: string;
  scheduledAt?: number;
}

export const sendMessage = writing({
  opcode: 64,
  summary: "Send or schedule a message",
  confidence: "measured",
  source: "max-cli",
  request: (input: OutgoingMessage) =>
    envelopeFields(input, {
      text: input.text,
      cid: input.cid,
      elements: elements(input.markup),
      attaches: (input.attachments ?? []).map(attachmentFields),
      link: input.replyToId === undefined ? undefined : { type: "REPLY", messageId: wrappedId(input.replyToId) },
      delayedAttributes: input.scheduledAt === undefined ? undefined : { timeToFire: input.scheduledAt },
    }),
  answer(answer, input, selfId): Sent {
    const sent = readSent(answer, input, selfId);
    if (input.markup?.length) sent.message.markup ??= [...input.markup];
    if (input.scheduledAt !== undefined) sent.message.scheduledAt ??= input.scheduledAt;
    return sent;
  },
});

export const forwardMessage = writing({
  opcode: 64,
  summary: "Forward a message",
  confidence: "measured on JSON",
  source: "max-cli",
  request: (input: Envelope & { source: MessageAddress }) =>
    envelopeFields(input, {
      cid: input.cid,
      attaches: [],
      link: { type: "FORWARD", messageId: wrappedId(input.source.messageId), chatId: wrappedId(input.source.chatId) },
    }),
  answer: readSent,
});

/** `keep` is the message's `rawAttachments`: whatever is not sent back is removed. */
export const editMessage = writing({
  opcode: 67,
  summary: "Edit a message",
  confidence: "measured on JSON",
  source: "max-cli",
  request: (input: MessageAddress & { text: string; markup?: readonly Markup[]; keep: readonly RawAttachment[] }) => ({
    ...addressFields(input),
    text: input.text,
    elements: elements(input.markup),
    attachments: input.keep,
  }),
  answer: readOwn,
});

export const deleteMessages = writing({
  opcode: 66,
  summary: "Delete messages, for oneself or for everyone",
  confidence: "measured",
  source: "max-cli",
  request: (input: { chatId: string; messageIds: string[]; forEveryone: boolean }) => ({
    chatId: wrappedId(input.chatId),
    messageIds: input.messageIds.map(wrappedId),
    forMe: !input.forEveryone,
  }),
  answer: nothing,
});
