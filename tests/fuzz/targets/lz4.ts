import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { compress, decompress } from "../../../core/protocol/lz4.ts";
import type { Target } from "../fuzz.ts";

const lz4js = createRequire(import.meta.url)("lz4js");
const LIMIT = 1 << 20;

export const open = (): Target => ({
  seeds: ["", "a".repeat(600), "привет, мир! ".repeat(40), JSON.stringify([...Array(200).keys()].map((id) => ({ id })))]
    .map((text) => compress(Buffer.from(text))),
  words: ["f0", "0f", "ff", "ffff", "0000", "0100", "1f610100", "0f0100ff"].map((text) => Buffer.from(text, "hex")),
  mostBytes: 1 << 17,
  attempt(input) {
    assert.ok(input.equals(decompress(compress(input), input.length)), "the round trip changed the bytes");
    let unpacked: Uint8Array;
    try {
      unpacked = decompress(input, LIMIT);
    } catch (error) {
      assert.ok(error instanceof RangeError && error.message.includes("LZ4"), error as Error);
      return error.message;
    }
    // The output is not zeroed first, so a byte left unwritten would differ from another decoder's.
    const expected = Buffer.alloc(unpacked.length);
    lz4js.decompressBlock(input, expected, 0, input.length, 0);
    assert.ok(unpacked.length <= LIMIT && expected.equals(unpacked), "another decoder reads it differently");
    return `about 2^${Math.round(Math.log2(unpacked.length + 1))} bytes`;
  },
});
