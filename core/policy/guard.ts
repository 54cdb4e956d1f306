import { MaxError, toMaxError } from "../errors.ts";
import type { ProfileData } from "../profile/data.ts";
import { DatabaseError } from "../store/sqlite.ts";
import { ChatList } from "./chat-lists.ts";
import { checkLimit, checkRecipients, checkWords, type Policy } from "./decide.ts";
import { type Attempt, Journal } from "./journal.ts";
import type { Permit } from "./permit.ts";
import type { Word } from "./step.ts";

export type GuardedAttempt = Attempt & { words: readonly Word[] };

/** A database that fails once MAX has the request must not pass for "nothing was done", or the write is made again. */
export function afterWrite(error: unknown): unknown {
  if (!(error instanceof DatabaseError)) return error;
  return new MaxError("outcome_unknown", `MAX took the request, but its answer could not be kept. ${error.message}`, {
    hint: `${error.details.hint} Then look at the result in MAX rather than repeat the write.`,
  });
}

/** The only maker of permits: it decides, writes the journal row, lets the step run, and settles the row. */
export class Guard {
  /** MAX has carried out one of its steps. */
  hasWritten = false;
  readonly #data: ProfileData;
  readonly #now: () => number;

  constructor(data: ProfileData, now: () => number = Date.now) {
    this.#data = data;
    this.#now = now;
  }

  get journal(): Journal {
    return new Journal(this.#data.state, this.#data.profile.key);
  }

  /** The checks that need no connection. The recipient is checked too when the caller gave its id. */
  admit(attempt: GuardedAttempt): void {
    // A bot's dialog may be listed by its person instead, which only the plan finds out.
    const chatKnown = attempt.chatId !== undefined && this.#data.profile.kind === "account";
    this.#decide(
      attempt,
      (policy) => checkWords(policy, attempt.words) ?? (chatKnown ? checkRecipients(policy, attempt) : undefined),
    );
  }

  /** All four checks on a whole plan, without taking a slot. */
  check(plan: readonly GuardedAttempt[]): void {
    const slotsSoFar = new Map<Attempt["budget"], number>();
    for (const attempt of plan) {
      const slots = (slotsSoFar.get(attempt.budget) ?? 0) + attempt.slots;
      // The steps after a repeat find its slot in the journal already.
      if (!this.#repeats(attempt)) slotsSoFar.set(attempt.budget, slots);
      this.#decide(attempt, (policy) => this.#allChecks(policy, { ...attempt, slots }));
    }
  }

  refuse(attempt: Attempt, refusal: MaxError): never {
    this.journal.add(attempt, "refused", this.#now(), refusal.code);
    throw refusal;
  }

  async perform<Result>(attempt: GuardedAttempt, commit: (permit: Permit) => Promise<Result>): Promise<Result> {
    // On disk as unknown before anything leaves: after a crash the slot stays taken.
    const { row, repeats } = this.#decide(attempt, (policy) => this.#allChecks(policy, attempt), () => {
      const repeats = this.#repeats(attempt);
      if (repeats) this.journal.releaseSend(attempt);
      return { repeats, row: this.journal.add(attempt, "unknown", this.#now()) };
    })!;
    let unrefused = 0;
    const permit = { departing: () => void unrefused++, refused: () => void unrefused-- } as unknown as Permit;
    try {
      const result = await commit(permit);
      this.hasWritten ||= unrefused > 0;
      this.#settle(row, "sent", { messageId: (result as { message?: { id?: string } } | undefined)?.message?.id });
      return result;
    } catch (thrown) {
      const error = toMaxError(unrefused > 0 ? afterWrite(thrown) : thrown);
      // A failed repeat says nothing about the first try, whose slot it now holds.
      this.#settle(row, unrefused > 0 || repeats ? "unknown" : "failed", { reason: error.code });
      throw error;
    }
  }

  #repeats({ sendId }: Attempt): boolean {
    return sendId !== undefined && this.journal.attemptsOf(sendId).length > 0;
  }

  /** One transaction, so that racing processes see each other's slots. A refusal is journalled and thrown. */
  #decide<Result>(
    attempt: Attempt,
    check: (policy: Policy) => MaxError | undefined,
    accept?: () => Result,
  ): Result | undefined {
    const { profile, state, facts } = this.#data;
    const settings = profile.settings();
    const { refusal, accepted } = state.transaction(() => {
      const refusal = check({ settings, recipients: new ChatList(facts, "recipients").ids, command: profile.command });
      return { refusal, accepted: refusal ? undefined : accept?.() };
    });
    return refusal ? this.refuse(attempt, refusal) : accepted;
  }

  #allChecks(policy: Policy, attempt: GuardedAttempt): MaxError | undefined {
    const refusal = checkWords(policy, attempt.words) ?? checkRecipients(policy, attempt);
    const limit = attempt.budget === "moderation" ? policy.settings.moderationPerHour : policy.settings.sendsPerHour;
    if (refusal || attempt.slots === 0 || limit === Infinity) return refusal;
    const now = this.#now();
    const time = attempt.leavesAt ?? now;
    return checkLimit(policy, attempt, this.journal.usage(attempt, time, now), time);
  }

  /** By now the write's fate is fixed. A row that cannot be settled stays unknown, and must not hide that fate. */
  #settle(row: number, outcome: "sent" | "failed" | "unknown", details: Parameters<Journal["settle"]>[3]): void {
    try {
      this.journal.settle(row, outcome, this.#now(), details);
    } catch {
      // The row was written as unknown, which is still true.
    }
  }
}
