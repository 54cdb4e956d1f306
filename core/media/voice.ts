import { buffer } from "node:stream/consumers";
import { badInput } from "../errors.ts";
import type { InputFile } from "../files.ts";
import { decodeOpus, opusChannels } from "./opus.ts";

export interface VoiceShape {
  durationMs: number;
  /** 80 values of loudness from 0 to 127, which MAX draws. */
  wave: Uint8Array;
}

const MAX_BYTES = 64 * 2 ** 20;
const RATE = 8000;
/** Loudness is gathered by 10 ms, since the length of a bar is known only at the end. */
const WINDOW = RATE / 100;
const BARS = 80;
const LOUDEST = 127;
const CONVERT = "Convert it: ffmpeg -i INPUT -ac 1 -ar 48000 -c:a libopus -b:a 32k voice.ogg. Or send it with --file.";

/** Checks that a file can be a voice message, and measures it. */
export async function measureVoice(file: InputFile, maxSeconds: number): Promise<VoiceShape> {
  if (file.size > MAX_BYTES) throw badInput(`${file.name} is too large for a voice message (64 MiB).`, CONVERT);
  const bytes = await buffer(file.stream());
  const channels = opusChannels(bytes);
  if (!channels) throw badInput(`${file.name} is not Ogg Opus, which a voice message must be.`, CONVERT);
  if (channels > 1) throw badInput(`${file.name} has ${channels} channels, and a voice message has one.`, CONVERT);

  const energies: number[] = [];
  let samples = 0;
  let energy = 0;
  for await (const piece of decodeOpus(bytes, RATE)) {
    for (const sample of piece) {
      energy += sample * sample;
      if (++samples % WINDOW > 0) continue;
      energies.push(energy);
      energy = 0;
    }
    if (samples > maxSeconds * RATE) {
      throw badInput(`${file.name} is longer than the ${maxSeconds} s that MAX allows.`, "Send it with --file.");
    }
  }
  if (energies.length === 0) throw badInput(`${file.name} is damaged or holds no sound.`, CONVERT);
  return { durationMs: Math.round(samples / RATE * 1000), wave: waveOf(energies) };
}

function waveOf(energies: number[]): Uint8Array {
  const levels = Array.from({ length: BARS }, (_, bar) => {
    const share = energies.slice(bar * energies.length / BARS, Math.ceil((bar + 1) * energies.length / BARS));
    return Math.sqrt(share.reduce((sum, each) => sum + each) / share.length);
  });
  const peak = Math.max(...levels) || 1;
  // At least 1, since it is not known whether MAX takes a wave of zeros.
  return Uint8Array.from(levels, (level) => Math.max(1, Math.round(level / peak * LOUDEST)));
}
