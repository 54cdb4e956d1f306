import { refuse } from "./refusal.ts";

/** A request that passed the strict checks, held for a test to decide its fate. */
export interface Call {
  /** Ids are strings. */
  payload: Record<string, unknown>;
  /** Does what MAX would, once, and gives its answer without sending it. */
  apply(): Record<string, unknown>;
  /** Answers with an error. `fields` may hold `message`, `localizedMessage` and the like. */
  refuse(code: string, fields?: Record<string, unknown>): never;
  /** Never answers. */
  silence(): never;
  /** Cuts the socket without an answer or a close frame. */
  drop(): never;
}

/** What it returns is the answer: any shape, `null` for an empty body, or nothing for the usual one. */
export type Interceptor = (call: Call) => unknown;

/** Thrown to leave a request unanswered. */
export class NoAnswer extends Error {}

export class Interceptors<Key, Handler> {
  readonly #waiting = new Set<{ key: Key; handler: Handler; times: number }>();

  add(key: Key, handler: Handler, times: number): () => void {
    const entry = { key, handler, times };
    this.#waiting.add(entry);
    return () => void this.#waiting.delete(entry);
  }

  /** The oldest one that matches and has a turn left. */
  take(matches: (key: Key) => boolean): Handler | undefined {
    return [...this.#waiting].find((entry) => matches(entry.key) && entry.times-- > 0)?.handler;
  }
}

export async function runInterceptor(
  handler: Interceptor,
  payload: Record<string, unknown>,
  usual: () => object | void,
  cut: () => void,
): Promise<unknown> {
  let applied: { answer: object | void } | undefined;
  const applyOnce = () => (applied ??= { answer: usual() }).answer;
  const silence = (): never => {
    throw new NoAnswer();
  };
  const drop = () => {
    cut();
    return silence();
  };
  const answer = await handler({ payload, apply: () => ({ ...applyOnce() }), refuse, silence, drop });
  return answer === undefined ? applyOnce() : answer;
}
