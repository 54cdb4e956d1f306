import type { IncomingMessage } from "node:http";
import { MaxError } from "../errors.ts";
import { Exchange, parseLink, statusFailure, type Transfer } from "./exchange.ts";

const MAX_FILE_BYTES = 4 * 2 ** 30;
const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface DownloadOptions extends Transfer {
  /** 4 GiB unless given. */
  maxBytes?: number;
}

export interface Download {
  /** The host took the request's `range` header, and sends only that part. */
  partial: boolean;
  size?: number;
  mediaType?: string;
  bytes: AsyncIterable<Uint8Array>;
}

/** Streams a file to `use`, and closes the connection when that is done, however much of it was read. */
export async function download<T>(
  link: string,
  options: DownloadOptions,
  use: (file: Download) => Promise<T>,
): Promise<T> {
  let url = parseLink(link);
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const exchange = new Exchange(options);
    try {
      const started = await exchange.start(url, "GET");
      started.request.end();
      const response = await exchange.wait(started.response);
      const { location } = response.headers;
      if (!location || !REDIRECTS.includes(response.statusCode!)) return await use(accept(exchange, response, options));
      url = parseLink(location, url);
    } finally {
      exchange.close();
    }
  }
  throw new MaxError("invalid_response", `The file's address redirects more than ${MAX_REDIRECTS} times.`, {
    hint: "Try again later.",
  });
}

function accept(exchange: Exchange, response: IncomingMessage, options: DownloadOptions): Download {
  const { maxBytes = MAX_FILE_BYTES, onProgress } = options;
  const { statusCode, headers } = response;
  const partial = statusCode === 206 && Object.keys(options.headers ?? {}).some((name) => /^range$/i.test(name));
  if (statusCode !== 200 && !partial) throw statusFailure(statusCode!);
  const size = headers["content-length"] === undefined ? undefined : Number(headers["content-length"]);
  const tooLarge = () =>
    new MaxError("validation_error", `The file is larger than the limit of ${Math.ceil(maxBytes / 2 ** 20)} MiB.`, {
      hint: "Open it in MAX.",
    });
  if (size !== undefined && size > maxBytes) throw tooLarge();

  async function* bytes(): AsyncGenerator<Uint8Array> {
    let done = 0;
    for await (const chunk of exchange.body(response, maxBytes, tooLarge)) {
      done += chunk.length;
      onProgress?.(done, size);
      yield chunk;
    }
  }
  return { partial, size, mediaType: headers["content-type"]?.replace(/;.*/, "").trim().toLowerCase(), bytes: bytes() };
}
