import type { ChatKind, ChatRecord, PersonRecord } from "../../core/model.ts";
import { asNumber, asTime, present } from "../../core/protocol/values.ts";
import type { JsonObject } from "../api/json.ts";
import { needed, objectOf, textOf } from "./fields.ts";

export function readPerson(value: unknown): PersonRecord | undefined {
  const user = objectOf(value);
  const id = textOf(user.user_id);
  if (id === undefined) return undefined;
  const [firstName, lastName] = [textOf(user.first_name), textOf(user.last_name)];
  return present({
    id,
    name: [firstName, lastName].filter(Boolean).join(" ") || textOf(user.name),
    firstName,
    lastName,
    username: textOf(user.username),
    description: textOf(user.description),
    isBot: user.is_bot === true,
  });
}

export function chatKind(type: unknown): ChatKind {
  return type === "dialog" || type === "channel" ? type : "group";
}

export function readChat(chat: JsonObject): ChatRecord {
  return present({
    id: needed(textOf(chat.chat_id), "a chat's id"),
    kind: chatKind(chat.type),
    title: textOf(chat.title),
    partnerId: readPerson(chat.dialog_with_user)?.id,
    description: textOf(chat.description),
    lastEventTime: asTime(chat.last_event_time),
    memberCount: asNumber(chat.participants_count),
    ownerId: textOf(chat.owner_id),
    link: textOf(chat.link),
    isPublic: chat.is_public === true,
    pinnedMessageId: textOf(objectOf(objectOf(chat.pinned_message).body).mid),
    left: ["removed", "left", "closed"].includes(String(chat.status)),
  });
}

export interface MemberRecord {
  person: PersonRecord;
  role: "owner" | "admin" | "member";
  rights: string[];
  joinedAt?: number;
}

/** MAX may still answer with these older names. */
const RENAMED_RIGHTS = new Map([
  ["edit_message", "edit"],
  ["delete_message", "delete"],
  ["post_edit_delete_message", "write"],
]);

export function readMember(member: JsonObject): MemberRecord {
  const rights = Array.isArray(member.permissions) ? member.permissions.map(String) : [];
  return present({
    person: needed(readPerson(member), "a member's id"),
    role: member.is_owner ? "owner" : member.is_admin ? "admin" : "member",
    rights: [...new Set(rights.map((right) => RENAMED_RIGHTS.get(right) ?? right))],
    joinedAt: asTime(member.join_time),
  });
}
