import { badInput, type MaxError, mayHaveArrived } from "../../errors.ts";
import { Journal, type JournalRow } from "../../policy/journal.ts";
import type { Step } from "../../policy/step.ts";
import type { AccountContext } from "../context.ts";

/**
 * The first of `count` consecutive ids: the current millisecond, strictly rising across the processes and profiles of
 * one account. MAX calls it `cid`.
 */
export function nextSendId({ data, profile, view }: AccountContext, count = 1): string {
  const journal = new Journal(data.state, profile.key);
  const last = data.accountFacts(view.selfId).update<number>("cid", (previous = 0) => {
    let next = Math.max(Date.now(), previous + 1);
    // A caller may have used an id of its own choosing.
    for (let free = 0; free < count; next++) free = journal.attemptsOf(String(next)).length > 0 ? 0 : free + 1;
    return next - 1;
  });
  return String(last - count + 1);
}

export function otherSendsId(): MaxError {
  return badInput("That send id belongs to another message, so this one was not sent.", "Leave out --send-id.");
}

/** The earlier attempt at this step that MAX is known to have taken. An id that another send used is refused. */
export function sentBefore({ data, profile }: AccountContext, step: Step & { sendId: string }): JournalRow | undefined {
  const files = ({ attachments = [] }: Step | JournalRow) => attachments.map(({ kind, size }) => kind + size).join();
  const isSame = (row: JournalRow) =>
    row.action === "messages.send" && row.chatId === step.chatId && row.length === step.text?.length &&
    files(row) === files(step) && !row.scheduledAt;
  const attempts = new Journal(data.state, profile.key).attemptsOf(step.sendId);
  if (!attempts.every(isSame)) throw otherSendsId();
  return attempts.find((row) => row.outcome === "sent");
}

export function withRepeatHint(error: MaxError, sendId: string): MaxError {
  if (!mayHaveArrived(error)) return error;
  return error.with({ sendId, hint: `Repeat the same command with --send-id ${sendId}: MAX then keeps one copy.` });
}

/** For a send of several messages that stopped part way. */
export function withResumeHint(error: MaxError, sendId: string): MaxError {
  const resume = `The same command with --send-id ${sendId} sends only the messages that are missing.`;
  return error.with({ sendId, hint: mayHaveArrived(error) ? resume : `${error.details.hint} ${resume}` });
}
