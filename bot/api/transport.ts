import type { Agent, ClientRequest, IncomingMessage } from "node:http";
import { MaxError } from "../../core/errors.ts";
import { tooSlow, unreachable } from "./failures.ts";
import type { HttpRequest } from "./request.ts";

export interface Endpoint {
  origin: string;
  /** The one certificate trusted for this origin, in place of the runtime's. */
  root?: string;
}

export interface HttpAnswer {
  status: number;
  retryAfter?: string;
  text: string;
}

export interface Exchange extends HttpRequest {
  headers: Record<string, string>;
  timeoutMs: number;
  signal?: AbortSignal;
  /** Marks a request that must not be repeated. Called once there is a connection, before its first byte is written. */
  departing?(): void;
}

const ANSWER_LIMIT = 32 * 2 ** 20;
/** Short, so that a read does not meet a connection that the server is just closing. */
const IDLE_MS = 4000;

async function readAnswer(response: IncomingMessage): Promise<HttpAnswer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    if ((size += chunk.length) > ANSWER_LIMIT) {
      throw new MaxError("invalid_response", "The Bot API's answer is larger than 32 MiB.", {
        hint: "Ask for fewer items at a time.",
      });
    }
    chunks.push(chunk);
  }
  const retryAfter = response.headers["retry-after"];
  return { status: response.statusCode!, retryAfter, text: Buffer.concat(chunks).toString() };
}

/** HTTP to one origin. It follows no redirect, so the token cannot be led elsewhere. */
export class Transport {
  readonly #endpoint: Endpoint;
  #agents?: { reusing: Agent; fresh: Agent };

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  async exchange({ method, path, body, headers, timeoutMs, signal, departing }: Exchange): Promise<HttpAnswer> {
    const { origin, root } = this.#endpoint;
    const secure = origin.startsWith("https:");
    const http = secure ? await import("node:https") : await import("node:http");
    // Stating rejectUnauthorized keeps NODE_TLS_REJECT_UNAUTHORIZED from turning verification off.
    const trust = { ca: root, rejectUnauthorized: true };
    const { reusing, fresh } = this.#agents ??= {
      reusing: new http.Agent({ ...trust, keepAlive: true, timeout: IDLE_MS }),
      fresh: new http.Agent({ ...trust, keepAlive: false }),
    };
    // When a reused connection drops, Deno sends the request again by itself, whatever its method.
    const agent = departing ? fresh : reusing;
    signal?.throwIfAborted();
    const request: ClientRequest = http.request(origin, { method, path, headers, agent });
    const { promise, reject } = answerTo(request);
    const stop = (reason: unknown) => {
      reject(reason);
      request.destroy();
    };
    const depart = () => {
      try {
        departing?.();
        request.end(body);
      } catch (error) {
        stop(error);
      }
    };
    request.once("socket", (socket) => {
      if (request.reusedSocket) depart();
      else socket.once(secure ? "secureConnect" : "connect", depart);
    });
    const abort = () => stop(signal!.reason);
    const timer = setTimeout(() => stop(tooSlow(timeoutMs)), timeoutMs);
    signal?.addEventListener("abort", abort);
    try {
      return await promise;
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
  }

  close(): void {
    for (const agent of Object.values(this.#agents ?? {})) agent.destroy();
  }
}

function answerTo(request: ClientRequest): { promise: Promise<HttpAnswer>; reject(reason: unknown): void } {
  let reject!: (reason: unknown) => void;
  const promise = new Promise<HttpAnswer>((resolve, fail) => {
    reject = fail;
    const broken = (error: unknown) => fail(error instanceof MaxError ? error : unreachable(error));
    request.on("error", broken).once("response", (response) => readAnswer(response).then(resolve, broken));
  });
  return { promise, reject };
}
