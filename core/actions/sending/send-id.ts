import { badInput, type MaxError, toMaxError } from "../../errors.ts";
import { Journal, type JournalRow } from "../../policy/journal.ts";
import type { AccountContext } from "../context.ts";

/** The current millisecond, strictly rising across the processes and profiles of one account. MAX calls it `cid`. */
export function nextSendId({ data, profile, view }: AccountContext): string {
  const journal = new Journal(data.state, profile.key);
  return String(data.accountFacts(view.selfId).update<number>("cid", (last = 0) => {
    let next = Math.max(Date.now(), last + 1);
    // A caller may have used an id of its own choosing.
    while (journal.attemptsOf(String(next)).length > 0) next++;
    return next;
  }));
}

export function checkSendId(sendId: string): void {
  if (/^[1-9]\d{0,14}$/.test(sendId)) return;
  throw badInput("That is not a send id.", "Give the number that the lost send printed; `max sends list` has it too.");
}

export function otherSendsId(): MaxError {
  return badInput("That send id belongs to another message, so this one was not sent.", "Leave out --send-id.");
}

/** The earlier attempt under this id that MAX is known to have taken. An id that another send used is refused. */
export function sentBefore({ data, profile }: AccountContext, sendId: string, chatId: string, text: string): JournalRow | undefined {
  const attempts = new Journal(data.state, profile.key).attemptsOf(sendId);
  if (attempts.some((row) => row.chatId !== chatId || row.length !== text.length || row.scheduledAt)) throw otherSendsId();
  return attempts.find((row) => row.outcome === "sent");
}

/** Tells the caller of a plain send how to repeat it, when it may or may not have arrived. */
export function withRepeatHint(thrown: unknown, sendId: string): MaxError {
  const error = toMaxError(thrown);
  if (error.code !== "outcome_unknown" && error.code !== "invalid_response") return error;
  return error.with({ sendId, hint: `Repeat the same command with --send-id ${sendId}: MAX then keeps one copy.` });
}
