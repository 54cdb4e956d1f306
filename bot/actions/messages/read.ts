import { type List, mapList, wanted } from "../../../core/actions/list.ts";
import { readRange } from "../../../core/actions/messages/range.ts";
import type { InputOf } from "../../../core/input/fields.ts";
import type { Message } from "../../../core/view/values.ts";
import type { BotContext } from "../context.ts";
import { findKnownChat, findMessage, nameChats } from "../find.ts";
import { readPage } from "../history.ts";
import type { LIST_INPUT, MESSAGE_INPUT } from "./declarations.ts";

export async function listMessages(context: BotContext, input: InputOf<typeof LIST_INPUT>): Promise<List<Message>> {
  const { archive, view, settings } = context;
  const chat = await findKnownChat(context, input.chat);
  const page = await readRange(input, wanted(input, settings), {
    positionOf: (id) => archive.messages.get(chat.id, id) ?? findMessage(context, chat.id, id),
    readPage: (request) => readPage(context, chat.id, request),
  });
  // A channel's posts are signed with its title.
  if (page.items.some(({ senderId }) => senderId === undefined)) await nameChats(context, [chat]);
  return mapList(page, (record) => view.message(record));
}

export async function showMessage(context: BotContext, input: InputOf<typeof MESSAGE_INPUT>): Promise<Message> {
  return context.view.message(await findMessage(context, input.chat, input.message));
}
