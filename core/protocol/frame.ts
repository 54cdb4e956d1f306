/** A frame is a ten-byte big-endian header and one MessagePack map, LZ4-compressed when long. */
import { badInput } from "../errors.ts";
import { compress, decompress } from "./lz4.ts";
import { pack } from "./pack.ts";
import { unpack } from "./unpack.ts";
import { type Fields, isFields, unreadable } from "./values.ts";
import { decompressZstd, isZstd } from "./zstd.ts";

/** Coming from MAX, a request is a push. The meaning of 2 is disputed. */
export const CMD = { request: 0, success: 1, disputed: 2, error: 3 } as const;

const VERSION = 0x0a;
const HEADER_BYTES = 10;
const MAX_BODY_BYTES = 0xffffff;
export const MAX_FRAME_BYTES = HEADER_BYTES + MAX_BODY_BYTES;
export const MAX_UNPACKED_BYTES = 32 * 1024 * 1024;
/** A body up to this size travels plain. */
const SHORT_BODY_BYTES = 32;
const MAX_WRITTEN_FACTOR = 127;
const ZSTD_FLAGS = 0xff;

export interface Address {
  cmd: number;
  seq: number;
  opcode: number;
}

export interface Header extends Address {
  flags: number;
  length: number;
}

export function encodeFrame({ cmd, seq, opcode }: Address, payload?: Fields): Buffer {
  const { flags, body } = compressed(payload === undefined ? new Uint8Array() : pack(payload));
  if (body.length > MAX_BODY_BYTES) throw badInput("The request is too large for MAX.", "Send less at a time.");
  const frame = Buffer.allocUnsafe(HEADER_BYTES + body.length);
  frame.writeUInt8(VERSION, 0);
  frame.writeUInt8(cmd, 1);
  frame.writeUInt16BE(seq, 2);
  frame.writeUInt16BE(opcode, 4);
  frame.writeUInt8(flags, 6);
  frame.writeUIntBE(body.length, 7, 3);
  frame.set(body, HEADER_BYTES);
  return frame;
}

function compressed(raw: Uint8Array): { flags: number; body: Uint8Array } {
  if (raw.length <= SHORT_BODY_BYTES) return { flags: 0, body: raw };
  const body = compress(raw);
  const flags = Math.ceil(raw.length / body.length);
  return flags > MAX_WRITTEN_FACTOR ? { flags: 0, body: raw } : { flags, body };
}

/** Read apart from the body, so that a damaged body fails one request and not the connection. */
export function decodeHeader(frame: Buffer): Header {
  if (frame.length < HEADER_BYTES || frame[0] !== VERSION) throw unreadable("a frame has no valid header");
  return {
    cmd: frame.readUInt8(1),
    seq: frame.readUInt16BE(2),
    opcode: frame.readUInt16BE(4),
    flags: frame.readUInt8(6),
    length: frame.readUIntBE(7, 3),
  };
}

/** An empty body reads as an empty map. */
export function decodeBody(frame: Buffer, { flags, length }: Header): Fields {
  const body = frame.subarray(HEADER_BYTES, HEADER_BYTES + length);
  if (body.length < length) throw unreadable("a frame is shorter than its header says");
  if (length === 0) return {};
  let payload: unknown;
  try {
    payload = unpack(expanded(body, flags)) ?? {};
  } catch (error) {
    throw unreadable((error as Error).message);
  }
  if (!isFields(payload)) throw unreadable("a frame's body is not a map");
  return payload;
}

/** For a frame whose header alone says enough to go on with. */
export function readableBody(frame: Buffer, header: Header): Fields | undefined {
  try {
    return decodeBody(frame, header);
  } catch {
    return undefined;
  }
}

function expanded(body: Buffer, flags: number): Uint8Array {
  if (flags === 0) return body;
  if (flags === ZSTD_FLAGS && isZstd(body)) return decompressZstd(body, MAX_UNPACKED_BYTES);
  // Some servers write flags 2 whatever the ratio, so their bound counts only for a block too short for a real answer.
  return decompress(body, body.length <= SHORT_BODY_BYTES ? flags * body.length : MAX_UNPACKED_BYTES);
}
