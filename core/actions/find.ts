/** Turns what a user typed into the chat, person or message that they meant. */
import { notFound } from "../errors.ts";
import { type ChatRecord, isChatId, isPersonId, type PersonRecord, SAVED_CHAT_ID } from "../model.ts";
import { dialogId } from "../protocol/ids.ts";
import { chatByTitle, onlyMatch, peopleMatching } from "../view/match.ts";
import type { AccountContext } from "./context.ts";

export async function findPerson(context: AccountContext, typed: string): Promise<PersonRecord> {
  const { link, archive, view, profile } = context;
  const isId = isPersonId(typed);
  await (isId ? link?.syncPeople([typed], context) : link?.syncChats(context));
  const describe = ({ id }: PersonRecord) => ({ id, title: view.name(id) });
  const person = isId ? archive.people.get(typed) : onlyMatch(peopleMatching(view.people(), typed), "people", describe);
  if (person) return person;
  throw notFound(
    isId ? "MAX knows nobody with that id." : "Nobody that this account knows has that name.",
    `\`${profile.command} contacts list\` shows people and their ids.`,
  );
}

/** The dialog with a person. It need not exist yet: the first message makes it. */
function dialogWith({ view }: AccountContext, personId: string): ChatRecord | undefined {
  const id = dialogId(view.selfId, personId);
  return view.sees(id) ? view.chatRecord(id) ?? { id, kind: "dialog", partnerId: personId } : undefined;
}

async function chatById(context: AccountContext, id: string): Promise<ChatRecord | undefined> {
  const { link, view, archive } = context;
  if (!view.chatRecord(id)) await link?.syncChats(context);
  const chat = view.chatRecord(id);
  if (chat?.partnerId !== undefined && id !== SAVED_CHAT_ID) await link?.syncPeople([chat.partnerId], context);
  if (chat || id.startsWith("-")) return chat;
  // A new dialog's id is known beforehand. A contact's is taken, but not a stranger's that a slip happens to spell.
  const partner = archive.people.get(dialogId(view.selfId, id));
  return partner?.status === "contact" ? dialogWith(context, partner.id) : undefined;
}

async function chatByName(context: AccountContext, typed: string): Promise<ChatRecord | undefined> {
  const person = /^(?:user:(\d+)|(@\S+))$/.exec(typed);
  if (person) return dialogWith(context, (await findPerson(context, person[1] ?? person[2]!)).id);
  await context.link?.syncChats(context);
  return chatByTitle(context.view, typed);
}

/** A number is only ever an id, so that a mistyped one cannot match some title. Names go against the whole chat list. */
export async function findChat(context: AccountContext, typed: string): Promise<ChatRecord> {
  const chat = await (isChatId(typed) ? chatById(context, typed) : chatByName(context, typed));
  if (chat) return chat;
  const where = context.link ? "" : " in the archive";
  const list = `\`${context.profile.command} chats list --all\` shows chats and their ids.`;
  if (!isChatId(typed)) throw notFound(`No chat${where} has that in its title.`, list);
  throw notFound(`There is no chat ${typed}${where}.`, `${list} A person's id is not a chat's: write it as user:<id>.`);
}
