/** A MessagePack reader that keeps apart what libraries merge: a float, a bare integer and a wrapped one. */
import { Buffer } from "node:buffer";
import { demand, Violation } from "../refusal.ts";

/** An integer inside extension 1. */
export class Wrapped {
  readonly value: bigint;
  constructor(value: bigint) {
    this.value = value;
  }
}

/** A `number` is a float on the wire, and a `bigint` a bare integer. */
export type Wire = null | boolean | string | number | bigint | Wrapped | Uint8Array | Wire[] | Map<string, Wire>;

const MAX_DEPTH = 32;

export function readMessagePack(bytes: Uint8Array): Wire {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  let position = 0;

  function take(length: number): Buffer {
    demand(position + length <= buffer.length, "the body is cut short");
    return buffer.subarray(position, position += length);
  }
  const size = (width: number) => take(width).readUIntBE(0, width);
  const text = (length: number) => take(length).toString("utf8");

  function list(length: number, depth: number): Wire[] {
    const items: Wire[] = [];
    while (items.length < length) items.push(value(depth + 1));
    return items;
  }

  function map(length: number, depth: number): Map<string, Wire> {
    const entries = new Map<string, Wire>();
    while (entries.size < length) {
      const key = value(depth + 1);
      const name = String(key instanceof Wrapped ? key.value : key);
      demand(!entries.has(name), `the key ${name} comes twice`);
      entries.set(name, value(depth + 1));
    }
    return entries;
  }

  function extension(length: number, depth: number): Wrapped {
    demand(size(1) === 1, "only extension 1 is known");
    const end = position + length;
    const inner = value(depth + 1);
    demand(typeof inner === "bigint" && position === end, "extension 1 must hold one integer");
    return new Wrapped(inner);
  }

  function value(depth: number): Wire {
    demand(depth <= MAX_DEPTH, "the body is nested too deeply");
    const tag = size(1);
    if (tag < 0x80) return BigInt(tag);
    if (tag < 0x90) return map(tag - 0x80, depth);
    if (tag < 0xa0) return list(tag - 0x90, depth);
    if (tag < 0xc0) return text(tag - 0xa0);
    if (tag >= 0xe0) return BigInt(tag - 0x100);
    if (tag === 0xc0) return null;
    if (tag === 0xc1) throw new Violation("0xc1 is not MessagePack");
    if (tag <= 0xc3) return tag === 0xc3;
    if (tag <= 0xc6) return new Uint8Array(take(size(1 << (tag - 0xc4))));
    if (tag <= 0xc9) return extension(size(1 << (tag - 0xc7)), depth);
    if (tag === 0xca) return take(4).readFloatBE();
    if (tag === 0xcb) return take(8).readDoubleBE();
    if (tag <= 0xce) return BigInt(size(1 << (tag - 0xcc)));
    if (tag === 0xcf) return take(8).readBigUInt64BE();
    if (tag <= 0xd2) return BigInt(take(1 << (tag - 0xd0)).readIntBE(0, 1 << (tag - 0xd0)));
    if (tag === 0xd3) return take(8).readBigInt64BE();
    if (tag <= 0xd8) return extension(1 << (tag - 0xd4), depth);
    if (tag <= 0xdb) return text(size(1 << (tag - 0xd9)));
    if (tag <= 0xdd) return list(size(2 << (tag - 0xdc)), depth);
    return map(size(2 << (tag - 0xde)), depth);
  }

  const result = value(0);
  demand(position === buffer.length, "bytes follow the body");
  return result;
}

/** The value as JSON-like data. Wrapped integers, and bare ones too wide for a double, become decimal strings. */
export function toPlain(value: Wire): unknown {
  if (value instanceof Wrapped) return String(value.value);
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (Array.isArray(value)) return value.map(toPlain);
  if (value instanceof Map) return Object.fromEntries([...value].map(([key, item]) => [key, toPlain(item)]));
  return value;
}
