import {
  type ChatRecord,
  type Markup,
  type MessageContent,
  type MessageRecord,
  type PersonRecord,
  UNNAMED,
} from "../../core/model.ts";
import { asNumber, asTime, present } from "../../core/protocol/values.ts";
import type { JsonObject } from "../api/json.ts";
import { readAttachment } from "./attachments.ts";
import { chatKind, readPerson } from "./chats.ts";
import { needed, objectOf, objectsOf, textOf } from "./fields.ts";

/** A message with what it tells of its chat and its people. */
export interface MessageNews {
  message: MessageRecord;
  chat: ChatRecord;
  people: PersonRecord[];
  /** The channel post under which it is a comment. */
  postId?: string;
}

function readMarkup({ type, from, length, url, user_id }: JsonObject): Markup {
  return present({
    type: String(type).toUpperCase(),
    from: asNumber(from) ?? 0,
    length: asNumber(length) ?? 0,
    url: textOf(url) ?? (textOf(user_id) && `max://user/${user_id}`),
  });
}

function readContent(body: JsonObject, id: string, time: number, sender?: PersonRecord): MessageContent {
  const markup = objectsOf(body.markup).map(readMarkup);
  return present({
    id,
    time,
    senderId: sender?.id,
    text: textOf(body.text) ?? "",
    markup: markup.length > 0 ? markup : undefined,
    attachments: objectsOf(body.attachments).map(readAttachment),
  });
}

/** The other side of a dialog: its sender, or whoever received what the bot sent. */
function partnerOf(recipient: JsonObject, sender: PersonRecord | undefined): string | undefined {
  if (recipient.chat_type !== "dialog" || !sender) return undefined;
  return sender.isBot ? textOf(recipient.user_id) : sender.id;
}

export function readMessage(wire: JsonObject): MessageNews {
  const [recipient, body, link] = [objectOf(wire.recipient), objectOf(wire.body), objectOf(wire.link)];
  const chatId = needed(textOf(recipient.chat_id), "a message's chat");
  const time = needed(asTime(wire.timestamp), "a message's time");
  const [sender, linkedSender] = [readPerson(wire.sender), readPerson(link.sender)];
  const linkedBody = objectOf(link.message);
  const linkedId = textOf(linkedBody.mid);
  // A bare forward may come with no body, and so with no id. This one is the same each time that it is read.
  const id = textOf(body.mid) ?? `${UNNAMED}${chatId}.${time}.${needed(linkedId ?? sender?.id, "a message's id")}`;
  // MAX does not say when the linked message was written.
  const linked = linkedId === undefined
    ? undefined
    : present({ ...readContent(linkedBody, linkedId, time, linkedSender), chatId: textOf(link.chat_id) });
  const transcript = objectsOf(body.attachments).map((audio) => textOf(audio.transcription)).find(Boolean);
  return present({
    message: present({
      ...readContent(body, id, time, sender),
      chatId,
      [link.type === "reply" ? "replyTo" : "forwarded"]: linked,
      transcript,
    }),
    chat: present({
      id: chatId,
      kind: chatKind(recipient.chat_type),
      partnerId: partnerOf(recipient, sender),
    }),
    people: [sender, linkedSender].filter((person) => person !== undefined),
    postId: textOf(recipient.post_id),
  });
}
