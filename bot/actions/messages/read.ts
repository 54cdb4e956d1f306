import { type List, wanted } from "../../../core/actions/list.ts";
import { badInput } from "../../../core/errors.ts";
import type { InputOf } from "../../../core/input/fields.ts";
import type { Position } from "../../../core/store/message-row.ts";
import type { Message } from "../../../core/view/values.ts";
import type { BotContext } from "../context.ts";
import { findKnownChat, findMessage, nameChats } from "../find.ts";
import { readPage } from "../history.ts";
import type { LIST_INPUT, MESSAGE_INPUT } from "./declarations.ts";

async function boundOf(context: BotContext, chatId: string, id?: string, time?: number): Promise<Position | undefined> {
  if (id === undefined) return time === undefined ? undefined : { time };
  if (time !== undefined) throw badInput("One end of the range is given twice.", "Give a message id or a time.");
  return context.archive.messages.get(chatId, id) ?? await findMessage(context, chatId, id);
}

export async function listMessages(context: BotContext, input: InputOf<typeof LIST_INPUT>): Promise<List<Message>> {
  const { view, settings } = context;
  const chat = await findKnownChat(context, input.chat);
  const after = await boundOf(context, chat.id, input.afterId, input.afterTime);
  const before = await boundOf(context, chat.id, input.beforeId, input.beforeTime);
  const count = wanted(input, settings);
  const found = await readPage(context, chat.id, {
    after,
    before,
    limit: count + 1,
    from: after ? "oldest" : "newest",
  });
  const records = after ? found.slice(0, count) : found.slice(-count);
  // A channel's posts are signed with its title.
  if (records.some(({ senderId }) => senderId === undefined)) await nameChats(context, [chat]);
  return { items: records.map((record) => view.message(record)), hasMore: found.length > count };
}

export async function showMessage(context: BotContext, input: InputOf<typeof MESSAGE_INPUT>): Promise<Message> {
  return context.view.message(await findMessage(context, input.chat, input.message));
}
