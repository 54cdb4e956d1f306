import { setImmediate } from "node:timers/promises";
import type { OggOpusDecodedAudio } from "ogg-opus-decoder";
import { badInput } from "../errors.ts";

/** A few bytes of Opus can hold seconds of sound, so it is decoded in small steps and never held whole. */
const STEP_BYTES = 4096;
const FIRST_PAGE = "OggS\0\x02";

/** The number of channels, or nothing if the bytes are not Ogg Opus. */
export function opusChannels(bytes: Uint8Array): number | undefined {
  const ascii = (at: number, length: number) => String.fromCharCode(...bytes.subarray(at, at + length));
  const packet = 27 + (bytes[26] ?? 0);
  return ascii(0, 4) === "OggS" && ascii(packet, 8) === "OpusHead" ? bytes[packet + 9] : undefined;
}

/** Ogg Opus as mono samples from -1 to 1, piece by piece. What is not Ogg Opus gives no samples. */
export async function* decodeOpus(bytes: Uint8Array, sampleRate: 8000 | 16000): AsyncGenerator<Float32Array> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  // Recordings can be joined end to end, and the decoder drops what it has read ahead when one of them ends.
  for (let start = 0, end = 0; opusChannels(file.subarray(start)); start = end) {
    end = file.indexOf(FIRST_PAGE, start + 1);
    if (end < 0) end = file.length;
    yield* decodeRecording(file.subarray(start, end), sampleRate);
  }
}

async function* decodeRecording(bytes: Uint8Array, sampleRate: number): AsyncGenerator<Float32Array> {
  const { OggOpusDecoder } = await import("ogg-opus-decoder");
  // The decoder takes a rate, though its declarations leave that out.
  const options = { sampleRate, forceStereo: false };
  const decoder = new OggOpusDecoder(options);
  await decoder.ready;
  try {
    for (let at = 0; at < bytes.length; at += STEP_BYTES) {
      yield* mono(decoder.decode(bytes.subarray(at, at + STEP_BYTES)));
      // Lets a server answer others during a long recording.
      await setImmediate();
    }
    yield* mono(decoder.flush());
  } finally {
    decoder.free();
  }
}

async function* mono(step: OggOpusDecodedAudio | Promise<OggOpusDecodedAudio>): AsyncGenerator<Float32Array> {
  const decoded = await Promise.resolve(step).catch(() => undefined);
  if (!decoded || decoded.errors.length > 0) throw badInput("The recording is damaged.", "Record or convert it again.");
  const channels = decoded.channelData;
  const [first] = channels;
  if (!first?.length) return;
  if (channels.length === 1) yield first;
  else yield first.map((_, at) => channels.reduce((sum, channel) => sum + channel[at]!, 0) / channels.length);
}
