/** One HTTP request to an address that someone else chose: guarded, timed and abortable. */
import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import type { ClientRequest, IncomingMessage } from "node:http";
import type { RequestOptions } from "node:https";
import { isIP, type LookupFunction } from "node:net";
import { networkInterfaces } from "node:os";
import { MaxError, systemCode } from "../errors.ts";
import { onAbort } from "../waiting.ts";
import { isLoopbackEndpointOrigin, isPublicAddress, literalAddress, refusedAddress } from "./address-guard.ts";

export interface Network {
  /** The endpoint in use. If it is on loopback, its origin is exempt from the address guard. */
  endpoint?: string;
  /** The longest silence. A transfer that keeps moving may take any time. */
  timeoutMs: number;
  resolve?(host: string): Promise<LookupAddress[]>;
  /** Starts a request whose `lookup` gives only addresses that passed the guard. */
  dial?(url: URL, options: RequestOptions): ClientRequest;
}

export interface Transfer {
  network: Network;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** Told how many bytes of the file have gone or come so far. */
  onProgress?(done: number, total: number | undefined): void;
}

export class Exchange {
  readonly #transfer: Transfer;
  readonly #stopListening: () => void;
  #request?: ClientRequest;
  #stopped?: { reason: unknown };
  #interrupt?: (reason: unknown) => void;

  constructor(transfer: Transfer) {
    transfer.signal?.throwIfAborted();
    this.#stopListening = onAbort(transfer.signal, () => this.#stop(transfer.signal?.reason));
    this.#transfer = transfer;
  }

  async start(
    url: URL,
    method: "GET" | "POST",
  ): Promise<{ request: ClientRequest; response: Promise<IncomingMessage> }> {
    const { network, headers } = this.#transfer;
    const exempt = isLoopbackEndpointOrigin(url, network.endpoint);
    const lookup = exempt ? undefined : pinned(await this.wait(publicAddresses(url, network)));
    const dial = network.dial ??
      (url.protocol === "https:" ? await import("node:https") : await import("node:http")).request;
    // An agent of its own knows no proxy, and stating rejectUnauthorized keeps the environment from turning it off.
    const request = this.#request = dial(url, { method, headers, lookup, agent: false, rejectUnauthorized: true });
    const response = new Promise<IncomingMessage>((resolve, reject) =>
      request.on("response", resolve).on("error", reject)
    );
    response.catch(() => {});
    return { request, response };
  }

  /** Waits for the other side. Time spent on our own disk or consumer is outside, so it never counts as silence. */
  async wait<T>(step: Promise<T>): Promise<T> {
    const { timeoutMs } = this.#transfer.network;
    const timer = setTimeout(() => this.#stop(silence(timeoutMs)), timeoutMs);
    try {
      return await new Promise<T>((resolve, reject) => {
        step.then(resolve, (error) => reject(error instanceof MaxError ? error : broken(error)));
        this.#interrupt = reject;
        if (this.#stopped) reject(this.#stopped.reason);
      });
    } finally {
      clearTimeout(timer);
    }
  }

  /** The body of the answer, counted as it comes, whatever the headers claimed. */
  async *body(response: IncomingMessage, maxBytes: number, tooLarge: () => MaxError): AsyncGenerator<Uint8Array> {
    const chunks: AsyncIterator<Uint8Array> = response[Symbol.asyncIterator]();
    let size = 0;
    for (let next; !(next = await this.wait(chunks.next())).done;) {
      if ((size += next.value.length) > maxBytes) throw tooLarge();
      yield next.value;
    }
  }

  close(): void {
    this.#stopListening();
    this.#request?.destroy();
  }

  #stop(reason: unknown): void {
    this.#stopped ??= { reason };
    this.#interrupt?.(reason);
    this.close();
  }
}

export function parseLink(link: string, base?: URL): URL {
  if (URL.canParse(link, base?.href)) return new URL(link, base);
  throw new MaxError("invalid_response", "The file's address is not a URL.", { hint: "Open the message in MAX." });
}

export function statusFailure(status: number): MaxError {
  const message = `The file host answered with HTTP ${status}.`;
  if (status === 404 || status === 410) return new MaxError("not_found", message, { hint: "The file may be gone." });
  const code = status === 429 ? "rate_limited" : status >= 500 ? "provider_unavailable" : "provider_error";
  return new MaxError(code, message, { hint: "Try again later." });
}

async function publicAddresses(url: URL, { resolve }: Network): Promise<LookupAddress[]> {
  if (url.protocol !== "https:") throw refusedAddress("is not https");
  const literal = literalAddress(url);
  const addresses = literal === undefined
    ? await (resolve?.(url.hostname) ?? lookup(url.hostname, { all: true }))
    : [{ address: literal, family: isIP(literal) }];
  const own = Object.values(networkInterfaces()).flatMap((each) => each ?? []).map(({ address }) => address);
  if (addresses.length > 0 && addresses.every(({ address }) => isPublicAddress(address, own))) return addresses;
  throw refusedAddress("leads to this machine or a private network");
}

/** The name is not resolved a second time, when it could give another answer. */
function pinned(addresses: LookupAddress[]): LookupFunction {
  const { address, family } = addresses[0]!;
  return (_host, { all }, done) => void setImmediate(() => all ? done(null, addresses) : done(null, address, family));
}

function silence(timeoutMs: number): MaxError {
  return new MaxError("timeout", `The file host was silent for ${timeoutMs / 1000} s.`, {
    hint: "Try again, or allow longer with `max config set timeoutMs`.",
  });
}

function broken(error: unknown): MaxError {
  return new MaxError("network_error", `The connection to the file host failed (${systemCode(error) ?? "cut off"}).`, {
    hint: "Check the network and try again.",
  });
}
