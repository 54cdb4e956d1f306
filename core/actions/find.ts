/** Turns what a user typed into the chat, person or message that they meant. */
import { isTurnedDown, notFound } from "../errors.ts";
import { type ChatRecord, isChatId, isPersonId, type PersonRecord, SAVED_CHAT_ID } from "../model.ts";
import { dialogId } from "../protocol/ids.ts";
import { chatByTitle, personByName } from "../view/match.ts";
import type { AccountContext } from "./context.ts";

/** A read trusts the stored chat list until a name is missing from it. A write does not. */
async function byName<Found>(context: AccountContext, match: () => Found | undefined): Promise<Found | undefined> {
  if (!context.writes) {
    await context.link?.syncChats(context);
    const found = match();
    if (found) return found;
  }
  await context.link?.recheckChats(context);
  return match();
}

export async function findPerson(context: AccountContext, typed: string): Promise<PersonRecord> {
  const { link, archive, view } = context;
  const isId = isPersonId(typed);
  if (isId) await link?.syncPeople([typed], context);
  const person = isId ? archive.people.get(typed) : await byName(context, () => personByName(view, typed));
  if (person) return person;
  throw notFound(
    isId ? "MAX knows nobody with that id." : "Nobody that this account knows has that name.",
    "`max contacts list` shows people and their ids.",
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
  if (chat) return chat;
  if (id.startsWith("-")) return await unlistedChat(context, id);
  // A new dialog's id is known beforehand. A known person's is taken, but not a stranger's that a slip happens to spell.
  const partner = archive.people.get(dialogId(view.selfId, id));
  return partner && dialogWith(context, partner.id);
}

/** A group or channel that MAX shows although the account's list lacks it. It is not stored, so it joins no list. */
async function unlistedChat(context: AccountContext, id: string): Promise<ChatRecord | undefined> {
  if (!context.link) return undefined;
  const { chatInfo } = await import("../protocol/operations/chats.ts");
  const [found] = await context.link.read(chatInfo, { chatIds: [id] }, context)
    .catch((error) => isTurnedDown(error) ? [] : Promise.reject(error));
  return context.view.sees(id) ? found?.chat : undefined;
}

async function chatByName(context: AccountContext, typed: string): Promise<ChatRecord | undefined> {
  const person = typed.replace(/^user:/, "");
  if (isPersonId(person) || /^@\S+$/.test(typed)) return dialogWith(context, (await findPerson(context, person)).id);
  return await byName(context, () => chatByTitle(context.view, typed));
}

/** A number is only ever an id, so that a mistyped one cannot match some title. Names go against the whole chat list. */
export async function findChat(context: AccountContext, typed: string): Promise<ChatRecord> {
  const chat = await (isChatId(typed) ? chatById(context, typed) : chatByName(context, typed));
  if (chat) return chat;
  const where = context.link ? "" : " in the archive";
  const list = "`max chats list --all` shows chats and their ids.";
  if (!isChatId(typed)) throw notFound(`No chat${where} has that in its title.`, list);
  throw notFound(`There is no chat ${typed}${where}.`, `${list} A person's id is not a chat's: write it as user:<id>.`);
}
