import { badInput, MaxError } from "../../errors.ts";
import type { Attachment, PollAnswer } from "../../model.ts";
import { foldName } from "../../text/names.ts";

export type Poll = Extract<Attachment, { kind: "poll" }>;

/** A vote may be final, so a word that could mean two answers chooses neither. */
function chooseAnswer({ answers }: Poll, typed: string): PollAnswer {
  const wanted = foldName(typed.trim());
  const exact = answers.filter(({ id, text }) => [`${id}`, `id:${id}`, foldName(text.trim())].includes(wanted));
  const isWords = wanted !== "" && !/^\d+$/.test(wanted);
  const matches = exact.length > 0 || !isWords ? exact : answers.filter(({ text }) => foldName(text).includes(wanted));
  if (matches.length === 1) return matches[0]!;
  const message = matches.length === 0 ? "The poll has no such answer." : "That could mean several answers.";
  throw new MaxError("validation_error", message, {
    hint: "Choose one by its id.",
    candidates: (matches.length === 0 ? answers : matches).map(({ id, text }) => ({ id: `id:${id}`, title: text })),
  });
}

export function chooseAnswers(poll: Poll, typed: readonly string[]): PollAnswer[] {
  const chosen = [...new Set(typed.map((one) => chooseAnswer(poll, one)))];
  if (chosen.length <= 1 || poll.multiple) return chosen;
  throw badInput("This poll takes one answer.", "Put quotes around an answer of several words.");
}
