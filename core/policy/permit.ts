declare const madeByGuard: unique symbol;

/**
 * Leave to carry out one step of a write, with its uploads and retries. A wire operation that changes something takes
 * one, and only the guard makes one. The wire reports through it, so the journal knows what a failure left behind.
 */
export interface Permit {
  readonly [madeByGuard]: true;
  /** A request that changes something is about to leave. From here a failure means that the outcome is unknown. */
  departing(): void;
  /** MAX refused the request that last left, so that request changed nothing. */
  refused(): void;
}
