import type { InputOf } from "../../input/fields.ts";
import type { Message } from "../../view/values.ts";
import type { AccountContext } from "../context.ts";
import { findChat } from "../find.ts";
import { type List, wanted } from "../list.ts";
import { transcribedOnRequest } from "../speech/on-request.ts";
import type { CONTEXT_INPUT, LIST_INPUT, SHOW_INPUT } from "./declarations.ts";
import { findMessage, positionOf, readPage, withNames } from "./read.ts";

export async function listMessages(context: AccountContext, input: InputOf<typeof LIST_INPUT>): Promise<List<Message>> {
  const chat = await findChat(context, input.chat);
  const bound = (id?: string, time?: number) =>
    id !== undefined ? positionOf(context, chat.id, id) : time === undefined ? undefined : { time };
  const [after, before] = [bound(input.afterId, input.afterTime), bound(input.beforeId, input.beforeTime)];
  const count = wanted(input, context.settings);
  const found = await readPage(context, chat.id, {
    after,
    before,
    limit: count + 1,
    from: after ? "oldest" : "newest",
  });
  const page = await withNames(context, after ? found.slice(0, count) : found.slice(-count));
  const records = await transcribedOnRequest(context, input, page);
  return { items: records.map((record) => context.view.message(record)), hasMore: found.length > count };
}

export async function showMessage(context: AccountContext, input: InputOf<typeof SHOW_INPUT>): Promise<Message> {
  const chat = await findChat(context, input.chat);
  return context.view.message(await findMessage(context, chat.id, input.message));
}

export async function showContext(
  context: AccountContext,
  input: InputOf<typeof CONTEXT_INPUT>,
): Promise<List<Message>> {
  const { beforeN = 5, afterN = 5 } = input;
  const chat = await findChat(context, input.chat);
  const message = await findMessage(context, chat.id, input.message);
  const [earlier, later] = await Promise.all([
    beforeN === 0 ? [] : readPage(context, chat.id, { before: message, limit: beforeN, from: "newest" }),
    afterN === 0 ? [] : readPage(context, chat.id, { after: message, limit: afterN, from: "oldest" }),
  ]);
  const records = await withNames(context, [...earlier, message, ...later]);
  return { items: records.map((record) => context.view.message(record)), hasMore: false };
}
