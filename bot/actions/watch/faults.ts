import { type ErrorCode, toMaxError } from "../../../core/errors.ts";
import { type BotContext, online } from "../context.ts";

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 30_000;
const PASSING: ErrorCode[] = ["network_error", "timeout", "rate_limited", "provider_unavailable", "invalid_response"];

/** Repeats a read, with growing pauses, for as long as it fails in a way that passes. */
export async function outlastFaults<Result>(
  context: BotContext,
  mostFaults: number,
  read: () => Promise<Result>,
): Promise<Result> {
  const { signal } = context;
  const { clock } = online(context);
  for (let faults = 0;; faults++) {
    try {
      return await read();
    } catch (thrown) {
      const error = toMaxError(thrown);
      if (signal.aborted || !PASSING.includes(error.code) || faults === mostFaults) throw error;
      const asked = Date.parse(error.details.retryAt ?? "") - clock.now() || 0;
      const pause = Math.max(asked, Math.min(FIRST_PAUSE_MS * 2 ** faults, LONGEST_PAUSE_MS));
      context.notice(`${error.message} Trying again in ${Math.ceil(pause / 1000)} s.`);
      await clock.sleep(pause, signal);
    }
  }
}
