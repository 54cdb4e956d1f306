/** The raw LZ4 block format. MAX sends no unpacked size, and no library at hand can stop at an output limit. */

const MIN_MATCH = 4;
const MAX_OFFSET = 0xffff;
/** The format wants the last 5 bytes as literals, and no match starting within the last 12. */
const LAST_LITERALS = 5;
const LAST_MATCH_START = 12;
const HASH_BITS = 12;
/** Below this many bytes a loop is faster than a native copy. */
const SHORT_COPY = 32;

export function compress(input: Uint8Array): Uint8Array {
  const output = new Uint8Array(input.length + Math.ceil(input.length / 255) + 16);
  const words = new DataView(input.buffer, input.byteOffset, input.length);
  const lastSeen = new Int32Array(1 << HASH_BITS).fill(-1);
  let written = 0;
  let anchor = 0;

  function writeExtension(length: number): void {
    if (length < 15) return;
    for (length -= 15; length >= 255; length -= 255) output[written++] = 255;
    output[written++] = length;
  }

  function writeLiterals(end: number, matchExtra: number): void {
    output[written++] = Math.min(end - anchor, 15) << 4 | Math.min(matchExtra, 15);
    writeExtension(end - anchor);
    output.set(input.subarray(anchor, end), written);
    written += end - anchor;
  }

  for (let at = 0; at < input.length - LAST_MATCH_START;) {
    const word = words.getUint32(at);
    const slot = Math.imul(word, 2654435761) >>> (32 - HASH_BITS);
    const earlier = lastSeen[slot]!;
    lastSeen[slot] = at;
    const offset = at - earlier;
    if (earlier < 0 || offset > MAX_OFFSET || words.getUint32(earlier) !== word) {
      at++;
      continue;
    }
    let end = at + MIN_MATCH;
    while (end < input.length - LAST_LITERALS && input[end] === input[end - offset]) end++;
    writeLiterals(at, end - at - MIN_MATCH);
    output[written++] = offset & 0xff;
    output[written++] = offset >> 8;
    writeExtension(end - at - MIN_MATCH);
    anchor = at = end;
  }
  writeLiterals(input.length, 0);
  return output.subarray(0, written);
}

/** Throws a `RangeError` for a damaged block, or for one that unpacks to more than `limit` bytes. */
export function decompress(block: Uint8Array, limit: number): Uint8Array {
  const output = Buffer.allocUnsafe(unpackedSize(block, limit));
  let at = 0;
  let written = 0;
  while (at < block.length) {
    const token = block[at++]!;
    let literals = token >> 4;
    if (literals === 15) { do literals += block[at]!; while (block[at++] === 255); }
    if (literals < SHORT_COPY) {
      for (const end = at + literals; at < end;) output[written++] = block[at++]!;
    } else {
      output.set(block.subarray(at, at += literals), written);
      written += literals;
    }
    if (at === block.length) break;

    let from = written - (block[at++]! | block[at++]! << 8);
    let length = (token & 15) + MIN_MATCH;
    if (length === 15 + MIN_MATCH) { do length += block[at]!; while (block[at++] === 255); }
    if (length < SHORT_COPY || from + length > written) {
      for (const end = written + length; written < end;) output[written++] = output[from++]!;
    } else {
      output.copyWithin(written, from, from + length);
      written += length;
    }
  }
  return output;
}

/** Checks the whole block before any memory is taken for it. */
function unpackedSize(block: Uint8Array, limit: number): number {
  let at = 0;
  let size = 0;
  while (at < block.length) {
    const token = block[at++]!;
    let literals = token >> 4;
    if (literals === 15) { do literals += block[at] ?? 0; while (block[at++] === 255); }
    at += literals;
    size += literals;
    if (at >= block.length) break;

    const offset = block[at++]! | block[at++]! << 8;
    if (offset === 0 || offset > size) throw new RangeError("an LZ4 match points outside the data");
    size += (token & 15) + MIN_MATCH;
    if ((token & 15) === 15) { do size += block[at] ?? 0; while (block[at++] === 255); }
  }
  if (at > block.length) throw new RangeError("the LZ4 block is cut short");
  if (size > limit) throw new RangeError(`the LZ4 block unpacks to more than ${limit} bytes`);
  return size;
}
