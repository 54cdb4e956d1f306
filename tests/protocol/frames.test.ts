import { decode, encode } from "@msgpack/msgpack";
import fc from "fast-check";
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { describe, it } from "node:test";
import { MaxError } from "../../core/errors.ts";
import { decodeBody, decodeHeader, encodeFrame, MAX_UNPACKED_BYTES } from "../../core/protocol/frame.ts";
import { compress, decompress } from "../../core/protocol/lz4.ts";
import { pack, wrappedId } from "../../core/protocol/pack.ts";
import { unpack } from "../../core/protocol/unpack.ts";

const lz4js = createRequire(import.meta.url)("lz4js");
const seeded = { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 200) };
const address = { cmd: 1, seq: 300, opcode: 272 };
const hex = (text: string) => Buffer.from(text, "hex");
const decoded = (frame: Buffer) => decodeBody(frame, decodeHeader(frame));

function framed(flags: number, body: Uint8Array): Buffer {
  const header = Buffer.from([0x0a, 1, 0, 1, 0, 49, flags, 0, 0, 0]);
  header.writeUIntBE(body.length, 7, 3);
  return Buffer.concat([header, body]);
}

const repetitive = fc.array(fc.tuple(fc.uint8Array({ maxLength: 40 }), fc.integer({ min: 1, max: 60 })))
  .map((runs) => Buffer.concat(runs.flatMap(([bytes, times]) => Array(times).fill(bytes))));

describe("LZ4 blocks", () => {
  it("come back whole, from us and from another decoder", () => {
    fc.assert(
      fc.property(repetitive, (bytes) => {
        const block = compress(bytes);
        assert.ok(bytes.equals(decompress(block, bytes.length)));
        const other = new Uint8Array(bytes.length);
        lz4js.decompressBlock(block, other, 0, block.length, 0);
        assert.ok(bytes.equals(other));
      }),
      seeded,
    );
  });

  it("are read from another encoder", () => {
    fc.assert(
      fc.property(repetitive, (bytes) => {
        const block = new Uint8Array(lz4js.compressBound(bytes.length));
        const size = lz4js.compressBlock(bytes, block, 0, bytes.length, new Uint32Array(1 << 16));
        assert.ok(size === 0 || bytes.equals(decompress(block.subarray(0, size), bytes.length)));
      }),
      seeded,
    );
  });
});

describe("frames", () => {
  it("read whatever a standard encoder writes", () => {
    fc.assert(
      fc.property(fc.jsonValue({ stringUnit: "grapheme" }), (value) => {
        fc.pre(!JSON.stringify(value).includes("__proto__"));
        assert.equal(JSON.stringify(unpack(encode(value))), JSON.stringify(value));
      }),
      seeded,
    );
  });

  it("keep every 64-bit id and every text exact", () => {
    const ids = fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }).map(String);
    fc.assert(
      fc.property(ids, fc.string({ unit: "binary", size: "large" }), (id, rest) => {
        const text = `\ufeff${rest}`;
        const body = decoded(encodeFrame(address, { id: wrappedId(id), text }));
        assert.deepEqual([String(body.id), body.text], [id, text]);
      }),
      seeded,
    );
  });

  it("never carry an integer as a float", () => {
    fc.assert(fc.property(fc.maxSafeInteger(), (time) => pack({ t: time })[3] !== 0xcb), seeded);
  });

  it("replace half a surrogate pair and omit absent fields", () => {
    assert.deepEqual(decode(pack({ text: "a\ud83d", link: undefined, lastName: null })), {
      text: "a\ufffd",
      lastName: null,
    });
  });

  it("are compressed above 32 bytes, unless the factor would pass 127", () => {
    const flags = (length: number) => decodeHeader(encodeFrame(address, { t: "a".repeat(length) })).flags;
    assert.deepEqual([flags(28), flags(29) > 0, flags(100_000)], [0, true, 0]);
  });

  it("are read when flags understate the ratio, and with bytes after the map", () => {
    const text = "привет, как дела? ".repeat(500);
    assert.deepEqual(decoded(framed(2, compress(encode({ text })))), { text });
    assert.deepEqual(decoded(framed(0, hex("81a16101c0c0"))), { a: 1 });
  });

  it("drop a `__proto__` key and keep the rest", () => {
    assert.deepEqual(decoded(framed(0, encode(JSON.parse('{"__proto__": {"x": 1}, "a": 1}')))), { a: 1 });
  });

  it("refuse an id that is no 64-bit integer before anything is sent", () => {
    for (const id of ["", "1e3", "0x10", " 1", "9223372036854775808"]) {
      assert.throws(() => wrappedId(id), { code: "validation_error" });
    }
  });
});

describe("P21 caps while decoding", () => {
  const zstdRun = (blocks: number) => Buffer.concat([hex("28b52ffd0038"), ...Array(blocks).fill(hex("02001000"))]);
  const cases: Record<string, [Buffer, RegExp]> = {
    "an LZ4 bomb": [
      framed(255, Buffer.concat([hex("1f610100"), Buffer.alloc(MAX_UNPACKED_BYTES / 250, 255), hex("0000")])),
      /unpacks to more/,
    ],
    "a zstd bomb": [framed(255, zstdRun(300)), /unpacks to more/],
    "a zstd window of a gigabyte": [framed(255, hex("28b52ffd00a001000000")), /unpacks to more/],
    "deep nesting": [framed(0, Buffer.alloc(100_000, 0x91)), /nested/],
    "an array of four billion": [framed(0, hex("ddffffffff")), /more than \d+ values/],
    "a string of four gigabytes": [framed(0, hex("dbffffffff")), /cut short/],
    "a body that is no map": [framed(0, hex("90")), /not a map/],
  };
  for (const [name, [frame, message]] of Object.entries(cases)) {
    it(`refuses ${name}`, () => assert.throws(() => decoded(frame), { code: "invalid_response", message }));
  }

  it("answers any damage with a value or `invalid_response`", () => {
    const sound = pack({ messages: [{ id: wrappedId("117309440000004661"), text: "привет привет", n: [1.5, -200] }] });
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 });
    fc.assert(
      fc.property(fc.boolean(), damage, (packed, changes) => {
        const frame = packed ? framed(2, compress(sound)) : framed(0, sound);
        for (const [at, byte] of changes) frame[at % frame.length] = byte;
        try {
          return typeof decoded(frame) === "object";
        } catch (error) {
          return error instanceof MaxError && error.code === "invalid_response";
        }
      }),
      { ...seeded, numRuns: seeded.numRuns * 10 },
    );
  });
});
