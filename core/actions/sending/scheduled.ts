import { readScheduled } from "../../protocol/operations/messages.ts";
import type { Message } from "../../view/values.ts";
import { type AccountContext, online } from "../context.ts";
import { findChat } from "../find.ts";
import type { List } from "../list.ts";
import { withNames } from "../messages/read.ts";

/** How many the request asks for. How to page further is unknown. */
const QUEUE_PAGE = 100;

/** The queue is never stored: its messages may yet be changed or dropped in the MAX app. */
export async function listScheduled(context: AccountContext, input: { chat: string }): Promise<List<Message>> {
  const link = online(context);
  const chat = await findChat(context, input.chat);
  const queue = await withNames(context, await link.read(readScheduled, { chatId: chat.id }, context));
  const inOrder = queue.toSorted((a, b) => (a.scheduledAt ?? a.time) - (b.scheduledAt ?? b.time));
  return { items: inOrder.map((record) => context.view.message(record)), hasMore: queue.length >= QUEUE_PAGE };
}
