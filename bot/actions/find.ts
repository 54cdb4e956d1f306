/** Turns what a user typed into the chat or person that they meant. */
import { badInput, isTurnedDown, type MaxError, notFound } from "../../core/errors.ts";
import { type ChatRecord, isChatId, isPersonId, type MessageRecord } from "../../core/model.ts";
import { chatByTitle, personByName } from "../../core/view/match.ts";
import type { JsonObject } from "../api/json.ts";
import { ask, type BotContext } from "./context.ts";

/** A chat as it was named. A person's dialog has no id until MAX has mentioned it, and is `user:<id>` till then. */
export interface NamedChat extends ChatRecord {
  /** Set when it was named by its person. */
  personId?: string;
}

export function watchHint({ profile }: BotContext): string {
  return `MAX does not list a bot's chats; \`${profile.command} watch --once\` learns them from waiting events.`;
}

/** Events give a group's id but not its title. Each is asked for once; a chat that MAX will not show stays unnamed. */
export async function nameChats(context: BotContext, chats: readonly ChatRecord[]): Promise<void> {
  const { api, archive, memory } = context;
  const isUnnamed = ({ title, partnerId, left }: ChatRecord) =>
    title === undefined && !left && !(partnerId && archive.people.get(partnerId));
  for (const { id } of api ? chats.filter(isUnnamed) : []) {
    try {
      memory.learnChat(await ask(context, "getChat", { chatId: id }));
    } catch (error) {
      if (!isTurnedDown(error)) throw error;
      archive.chats.update(id, { title: "" });
    }
  }
}

export function chatById({ view }: BotContext, id: string): ChatRecord {
  return view.chatRecord(id) ?? { id, kind: id.startsWith("-") ? "group" : "dialog" };
}

export function dialogWith(context: BotContext, personId: string): NamedChat {
  const id = context.memory.dialogOf(personId) ?? `user:${personId}`;
  return { ...chatById(context, id), partnerId: personId, personId };
}

export function typedPersonId(typed: string): string | undefined {
  const id = typed.replace(/^user:/, "");
  return isPersonId(id) ? id : undefined;
}

function findPersonId(context: BotContext, typed: string): string {
  const { view, profile } = context;
  const id = typedPersonId(typed) ?? personByName(view, typed)?.id;
  if (id !== undefined) return id;
  throw notFound("The bot has seen nobody of that name.", `\`${profile.command} chats members <chat>\` shows ids.`);
}

/** An id is taken as it is, with no request: MAX says soon enough if there is no such chat. */
export async function findChat(context: BotContext, typed: string): Promise<NamedChat> {
  if (isChatId(typed)) return chatById(context, typed);
  if (/^(user:|@)\S+$/.test(typed)) return dialogWith(context, findPersonId(context, typed));
  await nameChats(context, context.view.chatRecords());
  const chat = chatByTitle(context.view, typed);
  if (chat) return chat;
  throw notFound("No chat that the bot has seen has that in its title.", `Give its id. ${watchHint(context)}`);
}

/** For the operations that take nothing but a chat's own id. */
export async function findKnownChat(context: BotContext, typed: string): Promise<ChatRecord> {
  const chat = await findChat(context, typed);
  if (isChatId(chat.id)) return chat;
  throw notFound("The bot's dialog with that person is not known yet.", `A send makes it known. ${watchHint(context)}`);
}

export function inAnotherChat({ profile }: BotContext): MaxError {
  return badInput(
    "That message is not in that chat.",
    `\`${profile.command} messages list <chat>\` shows message ids.`,
  );
}

/** A message by its id alone, as MAX has it now. */
export function fetchMessage(context: BotContext, messageId: unknown): Promise<JsonObject> {
  return ask(context, "getMessageById", { messageId });
}

/** From MAX when connected, since links expire and texts change. */
export async function findMessage(context: BotContext, typedChat: string, id: string): Promise<MessageRecord> {
  const { api, memory, archive } = context;
  const [fetched] = api ? memory.learnMessages([await fetchMessage(context, id)]) : [];
  const chat = await findChat(context, typedChat);
  const message = fetched ?? archive.messages.get(chat.id, id);
  if (!message) throw notFound(`Chat ${chat.id} has no message ${id} in the archive.`, "Leave out --offline.");
  if (message.chatId !== chat.id) throw inAnotherChat(context);
  return message;
}
