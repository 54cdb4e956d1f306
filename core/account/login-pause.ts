/** After MAX refuses a login, no process tries again until a growing pause has passed. */
import { type ErrorJson, MaxError } from "../errors.ts";
import type { Facts } from "../store/state.ts";
import { HOUR, isoTime, MINUTE } from "../text/time.ts";

const PAUSES = [MINUTE, 5 * MINUTE, 30 * MINUTE, HOUR, 6 * HOUR, 24 * HOUR];
const FACT = "login pause";

interface Pause {
  since: number;
  refusals: number;
  error: ErrorJson;
  /** Which credentials were refused. Absent for a rate limit, which holds for any. */
  attempt?: string;
}

function endOf({ since, refusals }: Pause): number {
  return since + PAUSES[Math.min(refusals, PAUSES.length) - 1]!;
}

function refusalOf(pause: Pause): MaxError {
  const error = MaxError.fromJSON(pause.error);
  if (pause.attempt !== undefined) return error;
  const retryAt = isoTime(endOf(pause));
  return new MaxError("rate_limited", "MAX has limited this account's logins.", {
    ...error.details,
    retryAt,
    hint: `No login is tried before ${retryAt}. Until then \`--offline\` reads the archive.`,
  });
}

export class LoginPause {
  readonly #facts: Facts;
  readonly #attempt: string | undefined;

  /** `attempt` tells one set of credentials from another. Without it only rate limits count. */
  constructor(facts: Facts, attempt?: string) {
    this.#facts = facts;
    this.#attempt = attempt;
  }

  /** The refusal that still stands, if any. */
  get refusal(): MaxError | undefined {
    const pause = this.#held;
    return pause && Date.now() < endOf(pause) ? refusalOf(pause) : undefined;
  }

  /** Starts or lengthens the pause if MAX itself refused, and returns the error to report. */
  record(error: MaxError): MaxError {
    const limited = error.code === "rate_limited";
    const refused = ["authentication_error", "provider_error", "not_found"].includes(error.code);
    if (!limited && !(refused && this.#attempt !== undefined)) return error;
    const pause = {
      since: Date.now(),
      refusals: (this.#held?.refusals ?? 0) + 1,
      error: error.toJSON(),
      attempt: limited ? undefined : this.#attempt,
    };
    this.#facts.set(FACT, pause);
    return refusalOf(pause);
  }

  clear(): void {
    if (this.#facts.get(FACT) !== undefined) this.#facts.set(FACT, undefined);
  }

  get #held(): Pause | undefined {
    const pause = this.#facts.get<Pause>(FACT);
    return pause?.attempt === undefined || pause.attempt === this.#attempt ? pause : undefined;
  }
}
