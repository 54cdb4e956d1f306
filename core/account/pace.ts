/** One pace of requests for an account, across its profiles and processes. */
import type { ProfileData } from "../profile/data.ts";
import { MINUTE } from "../text/time.ts";
import { sleep } from "../waiting.ts";
import type { Asking } from "./asking.ts";

const BURST = 30;
const PER_MINUTE = 20;
/** Work in the background leaves this much of the burst to commands. */
const KEPT_FOR_COMMANDS = 15;
const WORTH_A_REMARK_MS = 1000;

const told = new WeakSet<object>();

/**
 * Waits until a request may leave. The stored fact is the time at which the burst will be whole again. Nothing is
 * reserved ahead, so a cancelled wait costs the others nothing.
 */
export async function awaitTurn(data: ProfileData, accountId: string, call: Asking): Promise<void> {
  const perMinute = call.settings.requestsPerMinute ?? (data.profile.isLoopback ? undefined : PER_MINUTE);
  if (perMinute === undefined) return;
  const interval = MINUTE / perMinute;
  const room = (call.background ? BURST - KEPT_FOR_COMMANDS : BURST) * interval;
  for (;;) {
    let wait = 0;
    data.accountFacts(accountId).update<number>("pace", (wholeAt = 0) => {
      const now = Date.now();
      // The upper bound matters after the clock has been set back.
      const owed = Math.min(Math.max(wholeAt - now, 0), BURST * interval);
      wait = owed + interval - room;
      return now + owed + (wait > 0 ? 0 : interval);
    });
    if (wait <= 0) return;
    if (wait > WORTH_A_REMARK_MS && !told.has(call.signal)) {
      told.add(call.signal);
      call.notice?.(`Keeping to ${perMinute} requests a minute, to be gentle on the account.`);
    }
    await sleep(wait, call.signal);
  }
}
