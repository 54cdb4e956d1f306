import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { cutAtPauses, SAMPLE_RATE } from "../../core/media/speech/pauses.ts";

async function cut(samples: Float32Array, step: number): Promise<Float32Array[]> {
  async function* steps() {
    for (let at = 0; at < samples.length; at += step) yield samples.subarray(at, at + step);
  }
  const pieces = [];
  for await (const piece of cutAtPauses(steps())) pieces.push(piece);
  return pieces;
}

const hum = (length: number) => new Float32Array(length).map((_, at) => 0.1 + at % 97 / 200);
const bytesOf = (samples: Float32Array) => new Uint8Array(samples.buffer);

describe("cutting a recording", () => {
  it("keeps every sample, in pieces of 1 to 25 seconds", async () => {
    const sound = hum(70 * SAMPLE_RATE);
    const lengths = fc.integer({ min: SAMPLE_RATE, max: sound.length });
    await fc.assert(
      fc.asyncProperty(lengths, fc.integer({ min: 500, max: sound.length }), async (length, step) => {
        const samples = sound.slice(0, length);
        const pieces = await cut(samples, step);
        assert.ok(Buffer.concat(pieces.map(bytesOf)).equals(bytesOf(samples)));
        assert.ok(pieces.every(({ length }) => length >= SAMPLE_RATE && length <= 25 * SAMPLE_RATE));
      }),
      { seed: 1, numRuns: 20, examples: [[25 * SAMPLE_RATE, 500], [25 * SAMPLE_RATE + 1, 500]] },
    );
  });

  it("cuts in a pause with noise in it, rather than in the silence inside a word", async () => {
    const samples = hum(30 * SAMPLE_RATE)
      .fill(0.02, 14 * SAMPLE_RATE, 14.5 * SAMPLE_RATE)
      .fill(0, 20 * SAMPLE_RATE, 20.1 * SAMPLE_RATE);
    const seconds = (await cut(samples, 4000))[0]!.length / SAMPLE_RATE;
    assert.ok(seconds > 14.1 && seconds < 14.4, `cut at ${seconds} s`);
  });
});
