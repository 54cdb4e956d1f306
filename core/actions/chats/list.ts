import type { InputOf } from "../../input/fields.ts";
import type { ChatRecord } from "../../model.ts";
import { chatsMatching } from "../../view/match.ts";
import type { Chat, ChatDetails } from "../../view/values.ts";
import type { AccountContext } from "../context.ts";
import { findChat } from "../find.ts";
import { firstOf, type List, mapList, wanted } from "../list.ts";
import type { LIST_INPUT } from "./declarations.ts";

export async function listChats(context: AccountContext, input: InputOf<typeof LIST_INPUT>): Promise<List<Chat>> {
  const { view, link, settings } = context;
  await link?.syncChats(context);
  const listed = (chat: ChatRecord) =>
    !chat.left && !chat.joinPending && (input.kind?.includes(chat.kind) ?? true) && !(input.unread && !chat.unread);
  const count = wanted(input, settings);
  return mapList(firstOf(chatsMatching(view, input.search, listed, count + 1), count), (chat) => view.chat(chat));
}

export async function showChat(context: AccountContext, input: { chat: string }): Promise<ChatDetails> {
  await context.link?.syncChats(context);
  return context.view.chatDetails(await findChat(context, input.chat));
}
