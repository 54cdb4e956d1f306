import type { InputOf } from "../../input/fields.ts";
import type { MessageRecord } from "../../model.ts";
import type { Position } from "../../store/message-row.ts";
import type { PageRequest } from "../../store/messages.ts";
import type { List } from "../list.ts";
import type { LIST_INPUT } from "./declarations.ts";

/** How an account or a bot reads one chat. */
interface ChatReader {
  positionOf(messageId: string): Position | Promise<Position>;
  readPage(request: PageRequest): Promise<MessageRecord[]>;
}

/** The first `count` messages after the range's start, or without one the last before its end. */
export async function readRange(
  { afterId, afterTime, beforeId, beforeTime }: InputOf<typeof LIST_INPUT>,
  count: number,
  { positionOf, readPage }: ChatReader,
): Promise<List<MessageRecord>> {
  const bound = (id?: string, time?: number) =>
    id !== undefined ? positionOf(id) : time === undefined ? undefined : { time };
  const [after, before] = [await bound(afterId, afterTime), await bound(beforeId, beforeTime)];
  const found = await readPage({ after, before, limit: count + 1, from: after ? "oldest" : "newest" });
  return { items: after ? found.slice(0, count) : found.slice(-count), hasMore: found.length > count };
}
