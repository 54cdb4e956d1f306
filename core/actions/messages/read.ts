/** Reading a chat's messages: checked against MAX when connected, and always answered from the archive. */
import { notFound } from "../../errors.ts";
import type { MessageRecord } from "../../model.ts";
import { messageTime } from "../../protocol/ids.ts";
import type { Position } from "../../store/message-row.ts";
import type { PageRequest } from "../../store/messages.ts";
import { peopleIn } from "../../view/view.ts";
import type { AccountContext } from "../context.ts";

export async function readPage(
  context: AccountContext,
  chatId: string,
  request: PageRequest,
): Promise<MessageRecord[]> {
  if (context.link) {
    const { checkPage } = await import("../../account/history.ts");
    await checkPage(context.link, chatId, request, context);
  }
  return context.archive.messages.page(chatId, request);
}

/** Fetches the names that these messages need, in one request at most, and gives the messages back. */
export async function withNames<Records extends readonly MessageRecord[]>(
  context: AccountContext,
  records: Records,
): Promise<Records> {
  await context.link?.syncPeople(peopleIn(records), context);
  return records;
}

export function noMessage({ link }: AccountContext, chatId: string, id: string) {
  return notFound(
    `Chat ${chatId} has no message ${id}${link ? "" : " in the archive"}.`,
    `It may have been deleted. \`max messages list ${chatId}\` shows message ids.`,
  );
}

/** Where a message stands in its chat, even one that is gone. */
export function positionOf(context: AccountContext, chatId: string, id: string): Required<Position> {
  const held = context.archive.messages.get(chatId, id);
  if (!held && !/^[1-9]\d{0,18}$/.test(id)) throw noMessage(context, chatId, id);
  return { id, time: held?.time ?? messageTime(id) };
}

export async function findMessage(context: AccountContext, chatId: string, id: string): Promise<MessageRecord> {
  const { time } = positionOf(context, chatId, id);
  await readPage(context, chatId, {
    after: { time: time - 1 },
    before: { time: time + 1 },
    limit: Infinity,
    from: "newest",
  });
  const message = context.archive.messages.get(chatId, id);
  if (message) return (await withNames(context, [message] as const))[0];
  if (!context.link) throw noMessage(context, chatId, id);
  // Its push may still be on the way.
  const { fetchMessage } = await import("../sending/target.ts");
  return (await fetchMessage(context, chatId, id)).message;
}
