import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { modelFolder, type ModelId } from "../../core/media/speech/models.ts";
import { type Transcribe, withTranscriber } from "../../core/media/speech/transcriber.ts";
import { Profile } from "../../core/profile/profile.ts";
import { SAMPLE_VOICE } from "../../demo/account/mod.ts";
import { newFolder } from "../media/support.ts";
import { repeatedVoice } from "./long-voice.ts";
import { installTinyModels, TINY_TRANSCRIPT } from "./tiny-model.ts";

function newProfile(): Profile {
  const home = newFolder();
  const profile = new Profile({ env: { HOME: home, MAX_CACHE_DIR: home, MAX_STATE_DIR: home, MAX_CONFIG_DIR: home } });
  installTinyModels(profile);
  return profile;
}

function using<Result>(
  model: ModelId,
  use: (transcribe: Transcribe) => Promise<Result>,
  { profile = newProfile(), signal = new AbortController().signal } = {},
): Promise<Result> {
  return withTranscriber({ profile, model, signal }, use);
}

const minutes = (count: number) => repeatedVoice(count * 30);

describe("the speech engine", () => {
  it("hears minutes of sound piece by piece, and outlives recordings that it cannot read", () =>
    using("gigaam-v3-ctc", async (transcribe) => {
      await assert.rejects(transcribe(Buffer.from("ID3 an MP3")), {
        code: "invalid_response",
        message: /not Ogg Opus/,
      });
      await assert.rejects(transcribe(SAMPLE_VOICE.subarray(0, 60)), { code: "invalid_response" });
      const heard: number[] = [];
      const text = await transcribe(minutes(6), (milliseconds) => heard.push(milliseconds));
      assert.equal(text, Array(180).fill(TINY_TRANSCRIPT).join(" "));
      assert.ok(heard.length >= 15);
      assert.equal(Math.round(heard.at(-1)! / 1000), 364);
    }));

  it("runs for one caller at a time, in order, also when one gives up waiting", async () => {
    const events: string[] = [];
    const work = (name: string, signal?: AbortSignal) =>
      using("gigaam-v3", async () => {
        events.push(`${name} starts`);
        await new Promise((resolve) => setTimeout(resolve, 20));
        events.push(`${name} ends`);
      }, { signal });
    const impatient = new AbortController();
    const [first, second, third] = [work("first"), work("second", impatient.signal), work("third")];
    impatient.abort();
    await assert.rejects(second, { name: "AbortError" });
    await Promise.all([first, third]);
    assert.deepEqual(events, ["first starts", "first ends", "third starts", "third ends"]);
  });

  it("stops in the middle of a recording when cancelled", async () => {
    const stop = new AbortController();
    const work = using("gigaam-v3", (transcribe) => transcribe(minutes(10), () => stop.abort()), {
      signal: stop.signal,
    });
    await assert.rejects(work, { name: "AbortError" });
  });

  it("says how to repair a damaged model", async () => {
    const profile = newProfile();
    writeFileSync(join(modelFolder(profile.folders, "gigaam-v3"), "decoder.onnx"), "damaged");
    await assert.rejects(using("gigaam-v3", (transcribe) => transcribe(SAMPLE_VOICE), { profile }), {
      code: "configuration_error",
      message: /gigaam-v3 is damaged/,
    });
  });
});
