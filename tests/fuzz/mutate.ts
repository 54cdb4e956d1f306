/** Makes inputs by damaging good ones. */
import type { Dice } from "../support/dice.ts";

const EDGE_BYTES = [0x00, 0x01, 0x0f, 0x10, 0x7f, 0x80, 0xc1, 0xf0, 0xff];

export interface Material {
  /** Inputs to start from, and to splice in. */
  corpus: readonly Buffer[];
  /** Pieces that mean something to the parser. */
  words: readonly Buffer[];
  mostBytes: number;
}

export function mutate(dice: Dice, { corpus, words, mostBytes }: Material): Buffer {
  const slice = (bytes: Buffer, most: number) => bytes.subarray(dice.below(bytes.length)).subarray(0, dice.size(most));
  const pieces = [
    () => Buffer.alloc(0),
    () => Buffer.of(dice.below(256)),
    () => Buffer.of(dice.pick(EDGE_BYTES)),
    () => dice.pick(words),
    () => dice.pick(words),
    () => slice(dice.pick(corpus), 500),
  ];
  let input = dice.pick(corpus);
  for (let changes = dice.size(8); changes > 0; changes--) {
    let piece = dice.pick(pieces)();
    // A long run of one thing is what shows a parser that takes quadratic time.
    if (dice.below(40) === 0 && piece.length > 0) piece = Buffer.alloc(dice.size(mostBytes), piece);
    const at = dice.below(input.length + 1);
    const replaced = dice.pick([0, piece.length, piece.length, dice.size(input.length)]);
    input = Buffer.concat([input.subarray(0, at), piece, input.subarray(at + replaced)]).subarray(0, mostBytes);
  }
  return input;
}
