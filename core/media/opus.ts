/** Ogg Opus (RFC 3533, RFC 7845). The pages are read here, because the library that does it is under the LGPL. */
import { setImmediate } from "node:timers/promises";
import { badInput } from "../errors.ts";

const PAGE_HEADER_BYTES = 27;
const FIRST_PAGE = "OggS\0\x02";
const LAST_PAGE_FLAG = 4;
const FULL_SEGMENT = 255;
/** The format counts samples at this rate, whatever rate they are decoded at. */
const CLOCK_RATE = 48_000;

interface Page {
  /** Those that end on it. */
  packets: Buffer[];
  /** On the last page: how many samples of the recording are sound rather than padding. */
  endsAt?: number;
}

/** The number of channels, or nothing if the bytes are not Ogg Opus. */
export function opusChannels(bytes: Uint8Array): number | undefined {
  const ascii = (at: number, length: number) => String.fromCharCode(...bytes.subarray(at, at + length));
  const packet = PAGE_HEADER_BYTES + (bytes[26] ?? 0);
  return ascii(0, 4) === "OggS" && ascii(packet, 8) === "OpusHead" ? bytes[packet + 9] : undefined;
}

/** A recording that was cut off ends with its last whole page. */
function* pagesOf(file: Buffer): Generator<Page> {
  const segments: Buffer[] = [];
  for (let start = 0, end = 0; start >= 0; start = file.indexOf("OggS", end)) {
    const table = start + PAGE_HEADER_BYTES;
    const packets: Buffer[] = [];
    end = table + (file[table - 1] ?? 0);
    for (const size of file.subarray(table, end)) {
      segments.push(file.subarray(end, end += size));
      if (size < FULL_SEGMENT) packets.push(Buffer.concat(segments.splice(0)));
    }
    if (end > file.length) return;
    const isLast = (file[start + 5]! & LAST_PAGE_FLAG) !== 0;
    yield { packets, endsAt: isLast ? Number(file.readBigUInt64LE(start + 6)) : undefined };
  }
}

function readHead(head: Buffer) {
  const channels = head.readUInt8(9);
  const isMapped = head.readUInt8(18) !== 0;
  const mapping = isMapped &&
    { streamCount: head[19], coupledStreamCount: head[20], channelMappingTable: [...head.subarray(21, 21 + channels)] };
  return { channels, preSkip: head.readUInt16LE(10), ...mapping };
}

function mono(channels: Float32Array[]): Float32Array {
  if (channels.length === 1) return channels[0]!;
  return channels[0]!.map((_, at) => channels.reduce((sum, channel) => sum + channel[at]!, 0) / channels.length);
}

/** A few bytes of Opus can hold seconds of sound, so it is decoded page by page and never held whole. */
async function* decodeRecording(file: Buffer, sampleRate: 8000 | 16000): AsyncGenerator<Float32Array> {
  if (!opusChannels(file)) throw new Error("It is not Opus.");
  const { OpusDecoder } = await import("opus-decoder");
  const atRate = (samples: number) => Math.round(samples * sampleRate / CLOCK_RATE);
  const head = readHead(file.subarray(PAGE_HEADER_BYTES + file[26]!));
  const decoder = new OpusDecoder({ ...head, preSkip: atRate(head.preSkip), sampleRate });
  await decoder.ready;
  try {
    // The head and the tags come before the sound.
    let headersLeft = 2;
    let decoded = 0;
    for (const { packets, endsAt = Infinity } of pagesOf(file)) {
      headersLeft -= packets.splice(0, headersLeft).length;
      const { channelData, samplesDecoded, errors } = decoder.decodeFrames(packets);
      if (errors.length > 0) throw new Error(errors[0]!.message);
      const wanted = Math.min(samplesDecoded, atRate(endsAt - head.preSkip) - decoded);
      decoded += samplesDecoded;
      if (wanted > 0) yield mono(channelData).subarray(0, wanted);
      // Lets a server answer others during a long recording.
      await setImmediate();
    }
  } finally {
    decoder.free();
  }
}

/** Ogg Opus as mono samples from -1 to 1, piece by piece. */
export async function* decodeOpus(bytes: Uint8Array, sampleRate: 8000 | 16000): AsyncGenerator<Float32Array> {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    // Recordings can be joined end to end, each with a head of its own.
    for (let start = 0, end = 0; start < file.length; start = end) {
      end = file.indexOf(FIRST_PAGE, start + 1);
      if (end < 0) end = file.length;
      yield* decodeRecording(file.subarray(start, end), sampleRate);
    }
  } catch {
    throw badInput("The recording is damaged.", "Record or convert it again.");
  }
}
