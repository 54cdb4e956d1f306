import type { ClientRequest } from "node:http";
import { text } from "node:stream/consumers";
import { badInput, MaxError } from "../errors.ts";
import type { InputFile } from "../files.ts";
import { finishedWith } from "../garbage.ts";
import { Exchange, parseLink, statusFailure, type Transfer } from "./exchange.ts";

const MAX_ANSWER_BYTES = 2 ** 20;
/** Small enough that a slow line takes one within the time-out. */
const WRITE_BYTES = 256 * 1024;

export interface UploadOptions extends Transfer {
  /** Sends the file as the one part of a `multipart/form-data` body. Without it the body is the bare bytes. */
  form?: { field: string; mediaType: string };
}

/** Streams a file in one POST of known length, and returns the text of a 2xx answer. It follows no redirect. */
export async function upload(link: string, file: InputFile, options: UploadOptions): Promise<string> {
  const { type, head, tail } = framing(file.name, options.form);
  const length = String(head.length + file.size + tail.length);
  const headers = { "content-type": type, "content-length": length, ...options.headers };
  const exchange = new Exchange({ ...options, headers });
  try {
    const { request, response } = await exchange.start(parseLink(link), "POST");
    const send = sender(request, response);
    let done = 0;
    let answered = false;
    let held: Uint8Array = head;
    // One piece is held back until the source has ended well, so the host never gets the whole of a file that failed.
    for await (const piece of pieces(file)) {
      answered = !await exchange.wait(send(held));
      if (answered) break;
      await finishedWith(held.length);
      options.onProgress?.(done, file.size);
      done += piece.length;
      held = piece;
    }
    if (!answered) request.end(Buffer.concat([held, tail]));

    const answer = await exchange.wait(response);
    if (answer.statusCode! >= 300) throw statusFailure(answer.statusCode!);
    if (answered) {
      throw new MaxError("provider_error", `The file host refused ${file.name} before it had all of it.`, {
        hint: "Check the file's kind and size.",
      });
    }
    options.onProgress?.(done, file.size);
    return await text(exchange.body(answer, MAX_ANSWER_BYTES, answerTooLong));
  } finally {
    exchange.close();
  }
}

function framing(name: string, form: UploadOptions["form"]): { type: string; head: Buffer; tail: Buffer } {
  if (!form) return { type: "application/octet-stream", head: Buffer.alloc(0), tail: Buffer.alloc(0) };
  const boundary = `----${crypto.randomUUID()}`;
  // As browsers do it: UTF-8 as it is, and only what would end the name is escaped.
  const quoted = name.replace(/["\\\r\n]/g, encodeURIComponent);
  const disposition = `Content-Disposition: form-data; name="${form.field}"; filename="${quoted}"`;
  return {
    type: `multipart/form-data; boundary=${boundary}`,
    head: Buffer.from(`--${boundary}\r\n${disposition}\r\nContent-Type: ${form.mediaType}\r\n\r\n`),
    tail: Buffer.from(`\r\n--${boundary}--\r\n`),
  };
}

async function* pieces(file: InputFile): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of file.stream()) {
    if ((size += chunk.length) > file.size) break;
    for (let at = 0; at < chunk.length; at += WRITE_BYTES) yield chunk.subarray(at, at + WRITE_BYTES);
  }
  if (size !== file.size) throw badInput(`${file.name} is not of the size that was stated.`, "Send it again.");
}

/** Writes with back-pressure. A write gives false once the host has answered or failed, and so wants no more. */
function sender(request: ClientRequest, response: Promise<unknown>): (bytes: Uint8Array) => Promise<boolean> {
  let wanted = true;
  let wake = () => {};
  const stop = () => {
    wanted = false;
    wake();
  };
  response.then(stop, stop);
  request.on("drain", () => wake());
  return async (bytes) => {
    if (wanted && bytes.length > 0 && !request.write(bytes)) await new Promise<void>((resolve) => wake = resolve);
    return wanted;
  };
}

function answerTooLong(): MaxError {
  return new MaxError("invalid_response", "The answer to the upload is too long.", { hint: "Try again later." });
}
