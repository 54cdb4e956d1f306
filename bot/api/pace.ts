import type { Archive } from "../../core/store/archive.ts";

/** MAX allows a bot 30 requests a second, of which 2 may write to one chat and 2 may poll. */
const OVERALL = 30;
const PER_LANE = 2;
/** A little over a second, since requests do not all take equally long to arrive. */
const WINDOW_MS = 1100;
/** A turn booked further ahead than this was booked before the clock was set back. */
const HORIZON_MS = 10 * 60_000;
const SLOWDOWN_LASTS_MS = 60_000;

type Turn = [time: number, lane: string];

/** Keeps the recent and coming turns, and changes them as one step. */
export type Ledger = (change: (turns: Turn[]) => Turn[]) => void;

export function memoryLedger(): Ledger {
  let held: Turn[] = [];
  return (change) => void (held = change(held));
}

/** One for all the processes of a bot. It is kept in the archive, where a write does not wait for the disk. */
export function sharedLedger(archiveOf: () => Archive | undefined): Ledger {
  const untilBotIsKnown = memoryLedger();
  return (change) => {
    const archive = archiveOf();
    if (!archive) return untilBotIsKnown(change);
    archive.transaction(() => archive.meta.set("bot pace", change(archive.meta.get("bot pace") ?? [])));
  };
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
  book(now: number, lane = ""): number {
    if (now - this.#slowedAt > SLOWDOWN_LASTS_MS) this.#overall = OVERALL;
    const limit = lane === "" ? this.#overall : PER_LANE;
    let turn = now;
    this.#ledger((booked) => {
      const turns = booked.filter(([time]) => time > now - WINDOW_MS && time < now + HORIZON_MS);
      const [freed = -Infinity] = turns.filter(([, own]) => own === lane).at(-limit) ?? [];
      turn = Math.max(now, freed + WINDOW_MS);
      return [...turns, [turn, lane]];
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
