import type { Write } from "../../../core/actions/action.ts";
import { firstOf, type List, mapList, wanted } from "../../../core/actions/list.ts";
import { notFound } from "../../../core/errors.ts";
import type { InputOf } from "../../../core/input/fields.ts";
import type { ChatRecord } from "../../../core/model.ts";
import { chatsMatching } from "../../../core/view/match.ts";
import type { Chat, ChatDetails } from "../../../core/view/values.ts";
import { perform } from "../../writes/perform.ts";
import { ask, type BotContext } from "../context.ts";
import { chatById, findKnownChat, nameChats, watchHint } from "../find.ts";
import type { LIST_INPUT, UPDATE_INPUT } from "./declarations.ts";

export async function listChats(context: BotContext, input: InputOf<typeof LIST_INPUT>): Promise<List<Chat>> {
  const { view, settings } = context;
  const { kind: kinds, search } = input;
  const count = wanted(input, settings);
  const listed = ({ left, kind }: ChatRecord) => !left && (kinds?.some((one) => one === kind) ?? true);
  await nameChats(context, view.findChats("", listed, search === undefined ? count : Infinity));
  if (view.chatRecords().length === 0) context.notice(watchHint(context));
  return mapList(firstOf(chatsMatching(view, search, listed, count + 1), count), (chat) => view.chat(chat));
}

export async function showChat(context: BotContext, input: { chat: string }): Promise<ChatDetails> {
  const { api, view, memory } = context;
  const { id } = await findKnownChat(context, input.chat);
  const chat = api ? memory.learnChat(await ask(context, "getChat", { chatId: id })) : view.chatRecord(id);
  if (chat) return view.chatDetails(chat);
  throw notFound(`There is no chat ${id} in the archive.`, "Leave out --offline.");
}

export async function updateChat(context: BotContext, input: InputOf<typeof UPDATE_INPUT>, write: Write) {
  const { chat, ...body } = input;
  const { id } = await findKnownChat(context, chat);
  await perform(context, write, { id: "editChat", parameters: { chatId: id }, body });
  return context.view.chatDetails(chatById(context, id));
}

export async function leaveChat(context: BotContext, input: { chat: string }, write: Write): Promise<Chat> {
  const chat = await findKnownChat(context, input.chat);
  await perform(context, write, { id: "leaveChat", parameters: { chatId: chat.id } });
  return context.view.chat({ ...chat, left: true });
}
