import { Buffer } from "node:buffer";
import { SAMPLE_VOICE } from "../../demo/account/mod.ts";

/** At 48 kHz, with the padding that the sample itself trims off. */
const CYCLE_SAMPLES = 96_960;
const LAST_PAGE = 4;

function oggChecksum(page: Uint8Array): number {
  let sum = 0;
  for (const byte of page) {
    sum ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) sum = sum < 0 ? sum << 1 ^ 0x04c11db7 : sum << 1;
  }
  return sum >>> 0;
}

/** One Ogg stream that plays the sample this many times, at 2.02 s each. */
export function repeatedVoice(times: number): Buffer {
  const pages = Buffer.from(SAMPLE_VOICE).toString("latin1").split(/(?=OggS)/).map((page) =>
    Buffer.from(page, "latin1")
  );
  const sound = Array(times).fill(pages.slice(2)).flat().map((original, index, all) => {
    const page = Buffer.from(original);
    page[5] = index === all.length - 1 ? LAST_PAGE : 0;
    const inCycle = original[5] === LAST_PAGE ? CYCLE_SAMPLES : original.readUInt32LE(6);
    page.writeUInt32LE(Math.floor(index / (pages.length - 2)) * CYCLE_SAMPLES + inCycle, 6);
    page.writeUInt32LE(index + 2, 18);
    page.writeUInt32LE(oggChecksum(page.fill(0, 22, 26)), 22);
    return page;
  });
  return Buffer.concat([...pages.slice(0, 2), ...sound]);
}
