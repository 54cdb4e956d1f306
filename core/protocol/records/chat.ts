import { type ChatKind, type ChatRecord, type MessageRecord, SAVED_CHAT_ID } from "../../model.ts";
import { dialogId } from "../ids.ts";
import { asFields, asId, asList, asNumber, asString, asTime, type Fields, present, required } from "../values.ts";
import { readMessage } from "./message.ts";

export interface ChatEntry {
  chat: ChatRecord;
  lastMessage?: MessageRecord;
  pinnedMessage?: MessageRecord;
}

const KINDS = new Map<unknown, ChatKind>([["DIALOG", "dialog"], ["CHAT", "group"], ["CHANNEL", "channel"]]);
const GONE = new Set(["LEFT", "LEAVING", "REMOVED"]);

export function readChat(value: unknown, selfId: string): ChatEntry {
  const raw = required(asFields(value), "a chat");
  const id = required(asId(raw.id), "a chat's id");
  const kind = id === SAVED_CHAT_ID ? "saved" : KINDS.get(raw.type) ?? (id.startsWith("-") ? "group" : "dialog");
  const readMarks = asFields(raw.participants) ?? {};
  const readUntil = asTime(readMarks[selfId]);
  const lastMessage = embeddedMessage(raw.lastMessage, id);
  const pinnedMessage = embeddedMessage(raw.pinnedMessage, id);
  const readToEnd = lastMessage !== undefined && (readUntil ?? 0) >= lastMessage.time;
  const status = asString(raw.status);

  const chat = present<ChatRecord>({
    id,
    kind,
    title: asString(raw.title) || undefined,
    partnerId: kind === "dialog" ? partner(readMarks, selfId) ?? dialogId(selfId, id) : undefined,
    description: asString(raw.description),
    unread: asNumber(raw.newMessages) ?? (readToEnd ? 0 : undefined),
    lastEventTime: asTime(raw.lastEventTime) ?? lastMessage?.time,
    readUntil,
    memberCount: asNumber(raw.participantsCount),
    ownerId: raw.owner === 0 ? undefined : asId(raw.owner),
    adminIds: admins(raw),
    link: asString(raw.link),
    isPublic: typeof raw.access === "string" ? raw.access === "PUBLIC" : undefined,
    options: flags(raw.options),
    pinnedMessageId: pinnedMessage?.id,
    left: status === undefined ? undefined : GONE.has(status),
    joinPending: asTime(raw.joinRequestTime) ? true : status === undefined ? undefined : false,
  });
  return present({ chat, lastMessage, pinnedMessage });
}

/** A chat that is sent whole and without a count has nothing unread, unless its read mark says otherwise. */
export function readWholeChat(value: unknown, selfId: string): ChatEntry {
  const entry = readChat(value, selfId);
  const { chat, lastMessage } = entry;
  if ((chat.readUntil ?? Infinity) >= (lastMessage?.time ?? 0)) chat.unread ??= 0;
  return entry;
}

function embeddedMessage(value: unknown, chatId: string): MessageRecord | undefined {
  return asId(asFields(value)?.id) === undefined ? undefined : readMessage(value, chatId);
}

function partner(participants: Fields, selfId: string): string | undefined {
  return asList(Object.keys(participants), asId)?.find((id) => id !== selfId);
}

function admins(raw: Fields): string[] | undefined {
  const listed = asList(raw.admins, asId);
  const detailed = asFields(raw.adminParticipants);
  return (listed ?? detailed) && [...new Set([...listed ?? [], ...Object.keys(detailed ?? {})])];
}

/** `options` may also come as an integer, whose bits nobody has named. */
function flags(value: unknown): Record<string, boolean> | undefined {
  const options = asFields(value);
  return options && Object.fromEntries(Object.entries(options).map(([name, on]) => [name, Boolean(on)]));
}
