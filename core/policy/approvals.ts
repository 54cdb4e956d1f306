import { MaxError, notFound } from "../errors.ts";
import type { ProfileData } from "../profile/data.ts";
import { MINUTE } from "../text/time.ts";
import type { StepPreview } from "./step.ts";

const ANSWER_LASTS = 5 * MINUTE;
const QUESTION_LASTS = 30 * MINUTE;
const MOST_WAITING = 20;

/** A stored plan. It holds message text, so it lives in the archive, and is erased on use or expiry. */
export interface Approval {
  id: string;
  action: string;
  steps: StepPreview[];
  status: "pending" | "approved" | "denied";
  /** When it was asked, or answered. */
  since: number;
  expiresAt: number;
  /** Of the exact input, plan and file bytes. */
  fingerprint: string;
}

export class Approvals {
  readonly #data: ProfileData;
  readonly #now: () => number;

  constructor(data: ProfileData, now: () => number = Date.now) {
    this.#data = data;
    this.#now = now;
  }

  pending(): Approval[] {
    if (this.#data.accountId === undefined) return [];
    return this.#change((held) => held.filter(({ status }) => status === "pending"));
  }

  /** Records the owner's answer. It sends nothing: the caller repeats its call. */
  answer(id: string, status: "approved" | "denied"): Approval {
    return this.#change((held) => {
      const approval = held.find((one) => one.id === id && one.status === "pending");
      if (!approval) {
        throw notFound(`No request ${id} is waiting.`, "It may have expired. See `max approvals list`.");
      }
      const now = this.#now();
      return Object.assign(approval, { status, since: now, expiresAt: now + ANSWER_LASTS });
    });
  }

  /** Uses up the yes for exactly this plan. Without one it files the question and returns the refusal. */
  use(request: Pick<Approval, "action" | "steps" | "fingerprint">): MaxError | undefined {
    return this.#change((held) => {
      let approval = held.find(({ fingerprint }) => fingerprint === request.fingerprint);
      if (approval?.status === "approved") return void held.splice(held.indexOf(approval), 1);
      if (approval?.status === "denied") {
        return new MaxError("confirmation_required", "The owner declined this.", { hint: "Do not repeat it unasked." });
      }
      if (!approval && held.filter(({ status }) => status === "pending").length >= MOST_WAITING) {
        return new MaxError("confirmation_required", `${MOST_WAITING} requests already wait for the owner.`, {
          hint: "The owner answers them with `max approvals`.",
        });
      }
      if (!approval) {
        const since = this.#now();
        const id = crypto.randomUUID().slice(0, 8);
        held.push(approval = { ...request, id, status: "pending", since, expiresAt: since + QUESTION_LASTS });
      }
      return new MaxError("confirmation_required", "Nothing was sent: this waits for the owner's approval.", {
        approvalId: approval.id,
        hint: `The owner runs \`max approvals\` in their own terminal and approves ${approval.id}. ` +
          "Then repeat exactly this call within five minutes.",
      });
    });
  }

  /** Runs `work` on the live approvals in one transaction, so that two callers cannot use one yes. */
  #change<Result>(work: (held: Approval[]) => Result): Result {
    const archive = this.#data.archive();
    const key = `approvals ${this.#data.profile.key}`;
    return archive.transaction(() => {
      const now = this.#now();
      const stored = archive.meta.get<Approval[]>(key) ?? [];
      const before = JSON.stringify(stored);
      // A clock set back must not stretch a yes.
      const held = stored.filter(({ since, expiresAt }) => since <= now && now < expiresAt);
      const result = work(held);
      if (JSON.stringify(held) !== before) archive.meta.set(key, held);
      return result;
    });
  }
}
