/**
 * Reads MessagePack as MAX writes it. The library's decoder will not do here: it has no cap on nesting, allocates
 * whatever an array claims, and drops a leading U+FEFF from long strings.
 */
import { ExtData } from "@msgpack/msgpack";

export const WRAPPED_INTEGER = 1;
const MAX_DEPTH = 64;
/** An empty map takes one byte on the wire and some sixty in memory, so the byte cap alone is no cap. */
const MAX_ITEMS = 2_000_000;

/** The same few keys fill every answer, and decoding each afresh takes a third of the time. */
const words: string[] = Array(509).fill("");
const WORD_BYTES = 16;

/**
 * The first value in `bytes`. Extension 1 is unwrapped, an integer is a number where that is exact and a bigint
 * otherwise, and map keys are strings. Throws a `RangeError` for anything damaged or past a cap.
 */
export function unpack(bytes: Uint8Array): unknown {
  return new Unpacker(bytes).value(0);
}

class Unpacker {
  readonly #bytes: Buffer;
  readonly #view: DataView;
  #at = 0;
  #items = 0;

  constructor({ buffer, byteOffset, length }: Uint8Array) {
    this.#bytes = Buffer.from(buffer, byteOffset, length);
    this.#view = new DataView(buffer, byteOffset, length);
  }

  value(depth: number): unknown {
    if (depth > MAX_DEPTH) throw new RangeError(`values are nested more than ${MAX_DEPTH} deep`);
    const tag = this.#unsigned(1);
    if (tag < 0x80) return tag;
    if (tag < 0x90) return this.#map(tag - 0x80, depth);
    if (tag < 0xa0) return this.#array(tag - 0x90, depth);
    if (tag < 0xc0) return this.#string(tag - 0xa0);
    if (tag === 0xc0) return null;
    if (tag === 0xc1) throw new RangeError("a value has no known type");
    if (tag <= 0xc3) return tag === 0xc3;
    if (tag <= 0xc6) return this.#binary(this.#unsigned(1 << (tag - 0xc4)));
    if (tag <= 0xc9) return this.#extension(this.#unsigned(1 << (tag - 0xc7)), depth);
    if (tag === 0xca) return this.#view.getFloat32(this.#take(4));
    if (tag === 0xcb) return this.#view.getFloat64(this.#take(8));
    if (tag <= 0xce) return this.#unsigned(1 << (tag - 0xcc));
    if (tag === 0xcf) return this.#wide(false);
    if (tag <= 0xd2) return this.#signed(1 << (tag - 0xd0));
    if (tag === 0xd3) return this.#wide(true);
    if (tag <= 0xd8) return this.#extension(1 << (tag - 0xd4), depth);
    if (tag <= 0xdb) return this.#string(this.#unsigned(1 << (tag - 0xd9)));
    if (tag <= 0xdd) return this.#array(this.#unsigned(2 << (tag - 0xdc)), depth);
    if (tag <= 0xdf) return this.#map(this.#unsigned(2 << (tag - 0xde)), depth);
    return tag - 0x100;
  }

  /** Moves past `size` bytes and says where they start. */
  #take(size: number): number {
    const start = this.#at;
    if ((this.#at += size) > this.#bytes.length) throw new RangeError("a value is cut short");
    return start;
  }

  #unsigned(size: number): number {
    const start = this.#take(size);
    return size === 1 ? this.#bytes[start]! : size === 2 ? this.#view.getUint16(start) : this.#view.getUint32(start);
  }

  #signed(size: number): number {
    return this.#bytes.readIntBE(this.#take(size), size);
  }

  #wide(signed: boolean): number | bigint {
    const start = this.#take(8);
    const high = signed ? this.#view.getInt32(start) : this.#view.getUint32(start);
    const number = high * 2 ** 32 + this.#view.getUint32(start + 4);
    if (Number.isSafeInteger(number)) return number;
    return signed ? this.#view.getBigInt64(start) : this.#view.getBigUint64(start);
  }

  #string(size: number): string {
    const start = this.#take(size);
    if (size > WORD_BYTES || size === 0) return this.#bytes.toString("utf8", start, this.#at);
    const slot = (this.#bytes[start]! * 31 + this.#bytes[this.#at - 1]! * 7 + size) % words.length;
    const word = words[slot]!;
    let same = word.length === size;
    for (let at = 0; same && at < size; at++) {
      same = word.charCodeAt(at) === this.#bytes[start + at]! && word.charCodeAt(at) < 0x80;
    }
    return same ? word : words[slot] = this.#bytes.toString("utf8", start, this.#at);
  }

  #binary(size: number): Uint8Array {
    return new Uint8Array(this.#bytes.subarray(this.#take(size), this.#at));
  }

  #extension(size: number, depth: number): unknown {
    const type = this.#signed(1);
    if (type !== WRAPPED_INTEGER) return new ExtData(type, this.#binary(size));
    const end = this.#at + size;
    const value = this.value(depth + 1);
    if (this.#at !== end) throw new RangeError("a wrapped integer does not fill its wrapper");
    return value;
  }

  #count(items: number): void {
    if ((this.#items += items) > MAX_ITEMS) throw new RangeError(`there are more than ${MAX_ITEMS} values`);
  }

  #array(size: number, depth: number): unknown[] {
    this.#count(size);
    const items: unknown[] = [];
    while (size-- > 0) items.push(this.value(depth + 1));
    return items;
  }

  #map(size: number, depth: number): Record<string, unknown> {
    this.#count(size);
    const map: Record<string, unknown> = {};
    while (size-- > 0) {
      const key = this.value(depth + 1);
      const value = this.value(depth + 1);
      if (typeof key !== "object" && key !== "__proto__") map[String(key)] = value;
    }
    return map;
  }
}
