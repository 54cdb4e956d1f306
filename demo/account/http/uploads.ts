import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import type { Service } from "../operations/operation.ts";
import type { Records } from "../records.ts";
import { demand, Violation } from "../refusal.ts";
import { addMedia } from "../world/attachments.ts";
import { demandBrowserHeaders, WEB_ORIGIN } from "./headers.ts";

export interface Upload {
  id: string;
  kind: "photo" | "file" | "video" | "voice";
  forProfile: boolean;
  name: string;
  size: number;
  /** In hex, once the bytes have arrived. */
  sha256?: string;
  sendsUntilReady: number;
}

interface Body {
  name: string;
  contentType: string;
  chunks: AsyncIterable<Uint8Array> | Uint8Array[];
}

/** Of a larger upload only the size and hash are kept, and its download is generated. */
const KEPT_BYTES = 4 * 1024 * 1024;
const RAW_TYPES = { file: "application/octet-stream", video: "video/mp4", voice: "audio/ogg" };
const ANSWERS = { empty: "", xml: "<retval>1</retval>", json: "{}" };

async function photoBody(request: IncomingMessage): Promise<Body> {
  const headers = { "content-type": request.headers["content-type"] ?? "" };
  const form = await new Response(new Uint8Array(await buffer(request)), { headers }).formData().catch(() => {
    throw new Violation("a photo goes as multipart/form-data");
  });
  const part = form.get("file");
  demand(part && typeof part !== "string" && [...form.keys()].length === 1, "a photo is one part named file");
  demand(/^image\/(jpeg|png|webp|gif)$/.test(part.type), "a photo is JPEG, PNG, WebP or GIF");
  return { name: part.name, contentType: part.type, chunks: [new Uint8Array(await part.arrayBuffer())] };
}

function rawBody(request: IncomingMessage, kind: keyof typeof RAW_TYPES): Body {
  const { headers } = request;
  const size = Number(headers["content-length"]);
  const range = `${kind === "file" ? "" : "bytes "}0-${size - 1}/${size}`;
  const name = /^attachment; filename=((?:[\w.!~*'()-]|%[0-9A-F]{2})+)$/i.exec(headers["content-disposition"] ?? "")
    ?.[1];
  demand(size > 0, "Content-Length must be known and above 0");
  demand(headers["content-type"] === "application/octet-stream", "Content-Type must be application/octet-stream");
  demand(headers["content-range"] === range, `Content-Range must be ${range}`);
  demand(name, "Content-Disposition must hold a percent-encoded name without quotes");
  return { name: decodeURIComponent(name), contentType: RAW_TYPES[kind], chunks: request };
}

async function digest(chunks: Body["chunks"]): Promise<{ size: number; sha256: string; start: Buffer }> {
  const hash = createHash("sha256");
  const kept: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    hash.update(chunk);
    if (size < KEPT_BYTES) kept.push(chunk);
    size += chunk.length;
  }
  return { size, sha256: hash.digest("hex"), start: Buffer.concat(kept) };
}

export async function receiveUpload(
  { world, slots, readings, push }: Service,
  records: Records,
  id: string,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const upload = slots.get(id);
  demand(upload && request.method === "POST", "an upload is a POST to the link of a slot");
  demandBrowserHeaders(request);
  demand(request.headers.origin === WEB_ORIGIN, `Origin must be ${WEB_ORIGIN}`);
  const { kind } = upload;
  const { name, contentType, chunks } = kind === "photo" ? await photoBody(request) : rawBody(request, kind);
  const { size, sha256, start } = await digest(chunks);

  // MAX refuses with HTTP 200.
  const refuse = (code: string) => void response.end(JSON.stringify({ error_code: code }));
  if (kind === "voice" && !start.subarray(0, 64).includes("OpusHead")) return refuse("AUDIO_VALIDATION_FAILED");
  if (world.limits["file-upload-unsupported-types"].some((type) => name.endsWith(`.${type}`))) {
    return refuse("BAD_REQUEST");
  }

  addMedia(world, contentType, start.length === size ? start : size, id);
  records.uploads.push(Object.assign(upload, { name, size, sha256 }));
  if (kind === "photo") return void response.end(JSON.stringify({ photos: { [sha256]: { token: `token-${id}` } } }));
  if (kind !== "voice") push(136, { [`${kind}Id`]: id });
  response.end(ANSWERS[readings.uploadAnswer]);
}
