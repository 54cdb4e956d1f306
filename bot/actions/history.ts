/** A chat's history. MAX gives it newest first and pages it by time, and does not say if the bounds are inclusive. */
import type { MessageRecord } from "../../core/model.ts";
import type { Changes, PageRequest } from "../../core/store/messages.ts";
import { covers, type Stretch } from "../../core/store/stretches.ts";
import { changedAnswer } from "../api/failures.ts";
import { mainList } from "../records/fields.ts";
import { type MessageNews, readMessage } from "../records/messages.ts";
import { ask, type BotContext } from "./context.ts";

export const LARGEST_PAGE = 100;

async function fetchPage(context: BotContext, chatId: string, time: number, count: number): Promise<MessageNews[]> {
  // MAX's schema has the one name for this bound and its portal the other.
  const bound = time === Infinity ? {} : { before: time + 1, from: time + 1 };
  const answer = await ask(context, "getMessages", { chat_id: chatId, count, ...bound });
  const page = mainList(answer, "messages").map(readMessage);
  if (page.some(({ message }) => message.time > time + 1)) throw changedAnswer("history ignores its time bound");
  return page;
}

/** Stores about `size` messages from `time` backwards, and says how far back that got: to 0 at the chat's start. */
export async function readBack(
  context: BotContext,
  chatId: string,
  time: number,
  size: number,
): Promise<{ stretch: Stretch; changes: Changes }> {
  const { archive, memory } = context;
  const mark = archive.messages.mark();
  const lastKnown = archive.chats.get(chatId)?.lastEventTime ?? 0;
  const count = Math.min(size + 1, LARGEST_PAGE);
  const page = await fetchPage(context, chatId, time, count);
  const times = page.map(({ message }) => message.time);
  const oldest = Math.min(...times);
  const isShort = page.length < count;
  const isStuck = !isShort && oldest >= time;
  if (isStuck && count < LARGEST_PAGE) return await readBack(context, chatId, time, LARGEST_PAGE);

  // History is known to leave voice notes out, so a short page alone does not prove that the chat starts there.
  const reachedStart = isShort && (oldest >= time || covers(archive.coverage.of(chatId), { from: 0, to: oldest }));
  // More messages may share the oldest millisecond, so that one is left to the next page.
  const from = reachedStart ? 0 : oldest + 1;
  const to = time === Infinity ? Math.max(lastKnown, ...times) : time;
  const changes = memory.learnStretch(chatId, { from, to }, page, mark);
  // No request reaches the rest of a millisecond that fills a page. It is passed, and stays a hole in the coverage.
  return { stretch: { from: Math.min(from, time), to: time }, changes };
}

/** Checked against MAX when connected, and always answered from the archive. */
export async function readPage(context: BotContext, chatId: string, request: PageRequest): Promise<MessageRecord[]> {
  const { messages } = context.archive;
  // The oldest messages of a range are found only by reading all of it.
  const needed = request.from === "newest" ? request.limit : Infinity;
  const first = request.after?.time ?? 0;
  let time = request.before?.time ?? Infinity;
  let held = 0;
  while (context.api && held < needed && time >= first) {
    const { stretch } = await readBack(context, chatId, time, needed - held + 1);
    time = stretch.from - 1;
    if (needed < Infinity) held = messages.page(chatId, { ...request, after: { time } }).length;
  }
  return messages.page(chatId, request);
}
