import type { InputOf, MESSAGE_INPUT } from "../../input/fields.ts";
import type { Message } from "../../view/values.ts";
import type { AccountContext } from "../context.ts";
import { findChat } from "../find.ts";
import { type List, wanted } from "../list.ts";
import { transcribedOnRequest } from "../speech/on-request.ts";
import type { CONTEXT_INPUT, LIST_INPUT } from "./declarations.ts";
import { readRange } from "./range.ts";
import { findMessage, positionOf, readPage, withNames } from "./read.ts";

export async function listMessages(context: AccountContext, input: InputOf<typeof LIST_INPUT>): Promise<List<Message>> {
  const chat = await findChat(context, input.chat);
  const { items, hasMore } = await readRange(input, wanted(input, context.settings), {
    positionOf: (id) => positionOf(context, chat.id, id),
    readPage: (request) => readPage(context, chat.id, request),
  });
  const records = await transcribedOnRequest(context, input, await withNames(context, items));
  return { items: records.map((record) => context.view.message(record)), hasMore };
}

export async function showMessage(context: AccountContext, input: InputOf<typeof MESSAGE_INPUT>): Promise<Message> {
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
