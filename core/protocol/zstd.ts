/** One client reads flag 0xFF as zstd. It has not been seen on the web endpoint. */
import { Decompress } from "fzstd";

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd]);
/** The decoder moves its whole window once a block, so many tiny blocks would stall it. */
const MAX_BLOCKS = 1024;

export function isZstd(body: Uint8Array): boolean {
  return MAGIC.equals(body.subarray(0, MAGIC.length));
}

export function decompressZstd(body: Buffer, limit: number): Uint8Array {
  const tooLarge = new RangeError(`the zstd body unpacks to more than ${limit} bytes`);
  for (let at = 0; at !== -1; at = body.indexOf(MAGIC, at + 1)) {
    if (windowSize(body.subarray(at + MAGIC.length)) > limit) throw tooLarge;
  }
  const blocks: Uint8Array[] = [];
  let size = 0;
  new Decompress((block) => {
    if ((size += block.length) > limit || blocks.push(block) > MAX_BLOCKS) throw tooLarge;
  }).push(body, true);
  return Buffer.concat(blocks);
}

/** What the decoder allocates before it gives out a byte (RFC 8878, 3.1.1.1). */
function windowSize(header: Buffer): number {
  const descriptor = header.readUInt8(0);
  const singleSegment = (descriptor & 0x20) !== 0;
  if (!singleSegment) return 2 ** (10 + (header.readUInt8(1) >> 3));
  const dictionaryBytes = (1 << (descriptor & 3)) >> 1;
  return header.readUIntLE(1 + dictionaryBytes, Math.min(1 << (descriptor >> 6), 6));
}
