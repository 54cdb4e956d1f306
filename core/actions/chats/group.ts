/** What the actions on groups and channels share. */
import { badInput } from "../../errors.ts";
import { type ChatRecord, isPersonId, type PersonRecord } from "../../model.ts";
import { dialogId } from "../../protocol/ids.ts";
import { chatInfo } from "../../protocol/operations/chats.ts";
import type { ChatEntry } from "../../protocol/records/chat.ts";
import type { AccountContext } from "../context.ts";
import { findChat, findPerson } from "../find.ts";

export async function findGroup(context: AccountContext, typed: string): Promise<ChatRecord> {
  const chat = await findChat(context, typed);
  const list = "`max chats list --kind group,channel` shows those that it is in.";
  if (chat.kind !== "group" && chat.kind !== "channel") {
    throw badInput(`This works only in groups and channels, and chat ${chat.id} is neither.`, list);
  }
  if (chat.left) throw badInput(`This account is no longer in chat ${chat.id}.`, list);
  return chat;
}

/** After a change: stores what was asked and the chat that MAX answered with, and gives the chat as it now stands. */
export function storeChat(
  { archive, link }: AccountContext,
  chat: ChatRecord,
  answer: ChatEntry | undefined,
  asked: Partial<ChatRecord> = {},
): ChatRecord {
  archive.chats.put([{ id: chat.id, kind: chat.kind, ...asked }]);
  if (answer) link?.storeChats([answer]);
  // A change leaves service messages, which MAX does not push to the connection that made it.
  link?.checked.delete(chat.id);
  return archive.chats.get(chat.id)!;
}

/** Roles and links can change without any event in the chat, so the stored ones may be old. */
export async function refreshed(context: AccountContext, chat: ChatRecord): Promise<ChatRecord> {
  const { link, archive } = context;
  link?.storeChats(await link.read(chatInfo, { chatIds: [chat.id] }, context));
  return archive.chats.get(chat.id) ?? chat;
}

export function adminsOf({ ownerId, adminIds = [] }: ChatRecord): string[] {
  return [...new Set([...ownerId === undefined ? [] : [ownerId], ...adminIds])];
}

/** Each person once, however often they were named. */
export async function findPeople(
  context: AccountContext,
  typed: readonly string[],
  find = (one: string) => findPerson(context, one),
): Promise<PersonRecord[]> {
  await context.link?.syncPeople(typed.filter(isPersonId), context);
  const people = new Map<string, PersonRecord>();
  for (const one of typed) {
    const person = await find(one);
    people.set(person.id, person);
  }
  return [...people.values()];
}

/** The part of a step that brings people into a chat: each takes a slot, and must pass the recipient list. */
export function bringing({ view }: AccountContext, people: readonly PersonRecord[]) {
  return { slots: people.length, dialogIds: people.map(({ id }) => dialogId(view.selfId, id)) };
}

/** People as the owner is shown them in a plan. The id comes first, since a name can imitate one. */
export function peopleText({ view }: AccountContext, people: readonly PersonRecord[]): string {
  return people.map(({ id }) => `${id} ${view.name(id).replace(/\s+/g, " ")}`).join("\n");
}
