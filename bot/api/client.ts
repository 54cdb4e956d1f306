import type { CallContext } from "../../core/actions/action.ts";
import type { Settings } from "../../core/profile/settings.ts";
import { toMaxError } from "../../core/errors.ts";
import type { Permit } from "../../core/policy/permit.ts";
import { VERSION } from "../../core/runtime.ts";
import { isoTime } from "../../core/text/time.ts";
import { changedAnswer, lostAnswer, refusal } from "./failures.ts";
import { isObject, type JsonObject, parseAnswer } from "./json.ts";
import { operation, type ReadId, type WriteId } from "./operations.ts";
import { type Ledger, memoryLedger, Pace } from "./pace.ts";
import { type Call, type HttpRequest, toRequest } from "./request.ts";
import { type Endpoint, type HttpAnswer, Transport } from "./transport.ts";

export const USER_AGENT = `max-cli/${VERSION}`;

export interface Clock {
  now(): number;
  sleep(ms: number, signal?: AbortSignal): Promise<void>;
}

const SYSTEM_CLOCK: Clock = {
  now: Date.now,
  sleep: async (ms, signal) => (await import("node:timers/promises")).setTimeout(ms, undefined, { signal }),
};

export interface ClientOptions {
  endpoint: Endpoint;
  token: string;

  ledger?: Ledger;
  clock?: Clock;
}

/** What a request takes from the action's call that it serves. */
export type RequestContext = Partial<Pick<CallContext, "signal" | "trace">> & { settings: Pick<Settings, "timeoutMs"> };

/** The pauses before each repeat of a request that MAX turned away for now. */
const PAUSES_MS = [500, 1000, 2000, 4000, 4000, 4000];
/** A longer `Retry-After` is reported rather than waited out. */
const LONGEST_PAUSE_MS = 30_000;
const DEFAULT_POLL_SECONDS = 30;

function retryAfterMs(header: string | undefined, now: number): number | undefined {
  if (!header) return undefined;
  const ms = /^\d{1,9}$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now;
  return ms > 0 ? ms : undefined;
}

/** The one road to the Bot API. A request is repeated only after MAX has said that it did not carry it out. */
export class BotClient {
  readonly clock: Clock;
  readonly origin: string;
  readonly #options: ClientOptions;
  readonly #transport: Transport;
  readonly #pace: Pace;

  constructor(options: ClientOptions) {
    this.#options = options;
    this.origin = options.endpoint.origin;
    this.#transport = new Transport(options.endpoint);
    this.#pace = new Pace(options.ledger ?? memoryLedger());
    this.clock = options.clock ?? SYSTEM_CLOCK;
  }

  read(id: ReadId, parameters: JsonObject, context: RequestContext): Promise<JsonObject> {
    return this.#call({ id, parameters }, context);
  }

  /** `chatId` is the chat written to, for MAX's limit on one chat. */
  write(permit: Permit, call: Call<WriteId>, context: RequestContext, chatId?: string): Promise<JsonObject> {
    const { repeatable, paced } = operation(call.id).write!;
    const lane = call.id === "getUpdates" ? "updates" : paced && chatId;
    return this.#call(call, context, lane, repeatable ? undefined : permit);
  }

  close(): void {
    this.#transport.close();
  }

  async #call(call: Call, context: RequestContext, lane?: string, permit?: Permit): Promise<JsonObject> {
    const { signal } = context;
    const request = toRequest(call);
    for (let attempt = 0;; attempt++) {
      if (lane !== undefined) await this.#awaitTurn(signal, lane);
      await this.#awaitTurn(signal);
      const { status, text, retryAfter } = await this.#exchange(call, request, context, permit);
      const answer = parseAnswer(text);
      const accepted = status >= 200 && status < 300;
      if (accepted && isObject(answer) && answer.success !== false) return answer;

      const unreadable = accepted && !isObject(answer);
      const failure = unreadable ? changedAnswer("it is no JSON object") : refusal(status, answer);
      if (permit && (unreadable || status >= 500)) throw lostAnswer(failure);
      permit?.refused();

      const now = this.clock.now();
      if (status === 429) this.#pace.slowDown(now);
      else if (failure.details.providerCode !== "attachment.not.ready") throw failure;
      // The spread keeps processes that were refused together from returning together.
      const pause = retryAfterMs(retryAfter, now) ?? (PAUSES_MS[attempt] ?? LONGEST_PAUSE_MS) * (1 + Math.random() / 2);
      if (attempt >= PAUSES_MS.length || pause > LONGEST_PAUSE_MS) {
        throw failure.with({ retryAt: isoTime(now + pause) });
      }
      await this.clock.sleep(pause, signal);
    }
  }

  async #awaitTurn(signal: AbortSignal | undefined, lane?: string): Promise<void> {
    const wait = this.#pace.book(this.clock.now(), lane);
    if (wait > 0) await this.clock.sleep(wait, signal);
  }

  async #exchange(call: Call, request: HttpRequest, context: RequestContext, permit?: Permit): Promise<HttpAnswer> {
    const { signal, trace, settings: { timeoutMs } } = context;
    const { token } = this.#options;
    const heldMs = call.id === "getUpdates" ? Number(call.parameters?.timeout ?? DEFAULT_POLL_SECONDS) * 1000 : 0;
    const headers = {
      Authorization: token,
      "User-Agent": USER_AGENT,
      ...request.body !== undefined && { "Content-Type": "application/json" },
    };
    const startedAt = this.clock.now();
    let departed = false;
    let answer: HttpAnswer | undefined;
    const departing = permit && (() => {
      permit.departing();
      departed = true;
    });
    try {
      answer = await this.#transport.exchange({
        ...request,
        headers,
        timeoutMs: timeoutMs + heldMs,
        signal,
        departing,
      });
      return answer;
    } catch (error) {
      const failure = toMaxError(error);
      throw departed ? lostAnswer(failure) : failure;
    } finally {
      trace?.({ operation: call.id, status: answer?.status, ms: this.clock.now() - startedAt });
    }
  }
}
