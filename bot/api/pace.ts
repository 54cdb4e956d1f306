/** MAX allows a bot 30 requests a second, of which 2 may write to one chat and 2 may poll. */
const OVERALL = 30;
const PER_LANE = 2;
/** A little over a second, since requests do not all take equally long to arrive. */
const WINDOW_MS = 1100;
/** A turn booked further ahead than this was booked before the clock was set back. */
const HORIZON_MS = 60_000;

/** Keeps the times of each lane's latest turns. */
export interface Ledger {
  update(lane: string, change: (turns: number[]) => number[]): void;
}

export function memoryLedger(): Ledger {
  const lanes = new Map<string, number[]>();
  return { update: (lane, change) => void lanes.set(lane, change(lanes.get(lane) ?? [])) };
}

/** Hands out turns: at once while the limits have room, and in order of asking when they do not. */
export class Pace {
  readonly #ledger: Ledger;
  #overall = OVERALL;
  #slowedAt = -Infinity;

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  /** Books a turn in a chat's or the poll's lane, or without one among all requests. Returns the wait in ms. */
  book(now: number, lane?: string): number {
    if (now - this.#slowedAt > HORIZON_MS) this.#overall = OVERALL;
    const limit = lane === undefined ? this.#overall : PER_LANE;
    let turn = now;
    this.#ledger.update(lane ?? "all", (booked) => {
      const turns = booked.filter((time) => time > now - WINDOW_MS && time < now + HORIZON_MS);
      turn = Math.max(now, (turns.at(-limit) ?? -Infinity) + WINDOW_MS);
      return [...turns, turn].slice(-OVERALL);
    });
    return turn - now;
  }

  /** MAX found the pace too high. The refusals of one burst halve it once. */
  slowDown(now: number): void {
    if (now - this.#slowedAt < WINDOW_MS) return;
    this.#slowedAt = now;
    this.#overall = Math.ceil(this.#overall / 2);
  }
}
