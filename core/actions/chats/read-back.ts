import type { MessageRecord } from "../../model.ts";
import type { AccountContext } from "../context.ts";
import { readPage } from "../messages/read.ts";

/** What one request brings. */
const FIRST_READ = 98;

/** Reads from a chat's newest message back to `since`, or until what is held is enough. Oldest first. */
export async function readBack(
  context: AccountContext,
  chatId: string,
  since: number,
  isEnough: (held: readonly MessageRecord[]) => boolean,
): Promise<MessageRecord[]> {
  for (let limit = FIRST_READ;; limit *= 2) {
    const held = await readPage(context, chatId, { after: { time: since - 1 }, limit, from: "newest" });
    if (held.length < limit || isEnough(held)) return held;
  }
}
