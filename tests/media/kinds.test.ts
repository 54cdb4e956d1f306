import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { MaxError } from "../../core/errors.ts";
import { mediaKind } from "../../core/media/kind.ts";
import { measureVoice } from "../../core/media/voice.ts";
import { SAMPLE_PHOTO, SAMPLE_VIDEO, SAMPLE_VOICE } from "../../demo/account/world/samples.ts";
import { memoryFile } from "./support.ts";

describe("telling files apart", () => {
  const cases = [
    ["a.png", SAMPLE_PHOTO, "photo", "image/png"],
    ["really-png.jpg", SAMPLE_PHOTO, "photo", "image/png"],
    ["IMG.JPG", Buffer.from("ffd8ffe0", "hex"), "photo", "image/jpeg"],
    ["a.webp", "RIFF\n\0\0\0WEBPVP8 ", "photo", "image/webp"],
    ["clip.MOV", SAMPLE_VIDEO, "video", "video/quicktime"],
    ["clip.webm", Buffer.from("1a45dfa3", "hex"), "video", "video/webm"],
    ["song.m4a", SAMPLE_VIDEO, "file", "application/octet-stream"],
    ["text.jpg", "not a picture", "file", "application/octet-stream"],
    ["padded.mov", "\0\0\0\bfree", "video", "video/quicktime"],
  ] as const;
  for (const [name, content, kind, mediaType] of cases) {
    it(`takes ${name} for a ${kind}`, async () => {
      assert.deepEqual(await mediaKind(memoryFile(name, content)), { kind, mediaType });
    });
  }
});

describe("a voice message", () => {
  const measure = (bytes: string | Uint8Array, seconds = 3600) => measureVoice(memoryFile("a.ogg", bytes), seconds);

  it("gets its duration, and 80 bars of loudness", async () => {
    const { durationMs, wave } = await measure(SAMPLE_VOICE);
    assert.deepEqual([durationMs, wave.length, Math.max(...wave)], [2000, 80, 127]);
    assert.ok(Math.min(...wave) < 64);
  });

  it("counts all of recordings that were joined end to end", async () => {
    assert.equal((await measure(Buffer.concat(Array(10).fill(SAMPLE_VOICE)))).durationMs, 20_000);
  });

  it("is refused when one of the joined recordings is not Opus", async () => {
    const other = Buffer.from(SAMPLE_VOICE).fill("\x01vorbis\0", 28, 36);
    await assert.rejects(measure(Buffer.concat([SAMPLE_VOICE, other, SAMPLE_VOICE])), /damaged/);
  });

  it("is measured when its tags fill more than a page, as a cover picture does", async () => {
    const voice = Buffer.from(SAMPLE_VOICE);
    const tagsAt = voice.indexOf("OggS", 1);
    const fullPage = [voice.subarray(tagsAt, tagsAt + 26), Buffer.alloc(256, 255), Buffer.alloc(255 * 255, "OpusTags")];
    const padded = Buffer.concat([voice.subarray(0, tagsAt), ...fullPage, voice.subarray(tagsAt)]);
    assert.equal((await measure(padded)).durationMs, 2000);
  });

  it("is refused when it is an MP3, stereo, cut to its header or too long", async () => {
    await assert.rejects(measure("ID3\x04 an MP3"), { code: "validation_error", message: /not Ogg Opus/ });
    await assert.rejects(measure(Uint8Array.from(SAMPLE_VOICE).fill(2, 37, 38)), /2 channels/);
    await assert.rejects(measure(SAMPLE_VOICE.subarray(0, 100)), /no sound/);
    await assert.rejects(measure(SAMPLE_VOICE, 1), /longer than/);
  });

  it("is measured or refused as bad input, wherever it is damaged", async () => {
    const damage = fc.array(fc.tuple(fc.nat(330), fc.nat(255)), { minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(damage, async (changes) => {
      const bytes = Uint8Array.from(SAMPLE_VOICE);
      for (const [at, value] of changes) bytes[at] = value;
      await measure(bytes).then(
        ({ wave }) => assert.equal(wave.length, 80),
        (error) => assert.ok(error instanceof MaxError, error),
      );
    });
    await fc.assert(property, { seed: 4, numRuns: 30 });
  });
});
