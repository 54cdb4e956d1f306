/** The engine takes a whole piece at once and fails on minutes of sound, so long recordings are cut. */

export const SAMPLE_RATE = 16_000;

const SHORTEST = 10 * SAMPLE_RATE;
const LONGEST = 24 * SAMPLE_RATE;
/** Longer than the silence inside a word, and shorter than a breath. */
const PAUSE = 0.3 * SAMPLE_RATE;
/** What a cut leaves at the least, so that the last piece is never a scrap. */
const TAIL = SAMPLE_RATE;

/** The middle of the quietest stretch where a piece may end. */
function quietestPoint(samples: Float32Array): number {
  let [energy, least, point] = [0, Infinity, 0];
  for (let at = SHORTEST; at < LONGEST; at++) {
    energy += samples[at]! ** 2;
    if (at < SHORTEST + PAUSE) continue;
    energy -= samples[at - PAUSE]! ** 2;
    if (energy <= least) [least, point] = [energy, at - PAUSE / 2];
  }
  return point;
}

/** The same samples in pieces of at most 25 s. Nothing is dropped, so quiet speech cannot be lost as silence. */
export async function* cutAtPauses(sound: AsyncIterable<Float32Array>): AsyncGenerator<Float32Array> {
  const held = new Float32Array(LONGEST + TAIL);
  let length = 0;
  for await (let samples of sound) {
    while (samples.length > 0) {
      if (length === held.length) {
        const cut = quietestPoint(held);
        yield held.slice(0, cut);
        held.copyWithin(0, cut);
        length -= cut;
      }
      const taken = samples.subarray(0, held.length - length);
      held.set(taken, length);
      length += taken.length;
      samples = samples.subarray(taken.length);
    }
  }
  if (length > 0) yield held.slice(0, length);
}
