import { Buffer } from "node:buffer";
import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import type { Service } from "../operations/operation.ts";
import { demand } from "../refusal.ts";
import { demandBrowserHeaders } from "./headers.ts";

const PATTERN = Uint8Array.from({ length: 251 }, (_, index) => index);

/** The content of a file that the world gives only a size: byte `i` is `i % 251`. */
export function* generatedBytes(size: number): Generator<Uint8Array> {
  const block = Buffer.alloc(PATTERN.length * 4096, PATTERN);
  for (let left = size; left > 0; left -= block.length) yield block.subarray(0, left);
}

export async function serveDownload(
  { world, readings, userAgents }: Service,
  id: string,
  url: URL,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  demandBrowserHeaders(request);
  const signedForBrowser = url.searchParams.has("srcAg");
  demand(!signedForBrowser || userAgents.has(request.headers["user-agent"]!), "User-Agent differs from that of INIT");
  const media = Object.hasOwn(world.media, id) ? world.media[id] : undefined;
  if (!media) return void response.writeHead(404).end();
  const hops = Number(url.searchParams.get("hop"));
  if (hops < readings.redirects) {
    url.searchParams.set("hop", String(hops + 1));
    return void response.writeHead(302, { location: url.pathname + url.search }).end();
  }
  response.writeHead(200, { "content-type": media.contentType, "content-length": media.size });
  if (media.base64 === undefined) await pipeline(generatedBytes(media.size), response);
  else response.end(Buffer.from(media.base64, "base64"));
}
