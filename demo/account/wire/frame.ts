import { Buffer } from "node:buffer";
import { compress, decompress } from "../../../core/protocol/lz4.ts";
import type { Readings } from "../readings.ts";
import { demand } from "../refusal.ts";

export const REQUEST = 0;
export const SUCCESS = 1;
export const FAILURE = 3;

const VERSION = 0x0a;
const HEADER_SIZE = 10;
const LONGEST_PLAIN_BODY = 32;
const LARGEST_FACTOR = 127;

export interface Header {
  cmd: number;
  seq: number;
  opcode: number;
}

export function readHeader(frame: Buffer): Header {
  demand(frame.length >= HEADER_SIZE && frame[0] === VERSION, "the frame has no version 10 header");
  return { cmd: frame.readUInt8(1), seq: frame.readUInt16BE(2), opcode: frame.readUInt16BE(4) };
}

export function readBody(frame: Buffer): Uint8Array {
  const flags = frame.readUInt8(6);
  const body = frame.subarray(HEADER_SIZE);
  demand(frame.readUIntBE(7, 3) === body.length, "the length in the header is not the body's");
  demand(flags <= LARGEST_FACTOR, "the compression factor is above 127");
  return flags === 0 ? body : decompress(body, flags * body.length);
}

export function writeFrame(header: Header, raw: Uint8Array, compression: Readings["compression"]): Buffer {
  const [flags, body] = pack(raw, compression);
  const frame = Buffer.allocUnsafe(HEADER_SIZE + body.length);
  frame.writeUInt8(VERSION, 0);
  frame.writeUInt8(header.cmd, 1);
  frame.writeUInt16BE(header.seq, 2);
  frame.writeUInt16BE(header.opcode, 4);
  frame.writeUInt8(flags, 6);
  frame.writeUIntBE(body.length, 7, 3);
  frame.set(body, HEADER_SIZE);
  return frame;
}

function pack(raw: Uint8Array, compression: Readings["compression"]): [flags: number, body: Uint8Array] {
  if (compression === "none" || raw.length <= LONGEST_PLAIN_BODY) return [0, raw];
  const block = compress(raw);
  const factor = compression === "always2" ? 2 : Math.ceil(raw.length / block.length);
  return factor > LARGEST_FACTOR ? [0, raw] : [factor, block];
}
