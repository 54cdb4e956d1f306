/** A 100-message history frame to checked messages, beside bare `lz4js` and `@msgpack/msgpack` on the same bytes. */
import { Decoder } from "@msgpack/msgpack";
import { createRequire } from "node:module";
import { CMD, decodeBody, decodeHeader, encodeFrame } from "../../core/protocol/frame.ts";
import { readHistory } from "../../core/protocol/operations/messages.ts";
import { pack, wrappedId } from "../../core/protocol/pack.ts";
import { messageTexts } from "./corpus.ts";

const lz4js: {
  decompressBlock(source: Uint8Array, target: Uint8Array, from: number, length: number, to: number): number;
} = createRequire(import.meta.url)("lz4js");

const ROUNDS = 7;
const FRAMES_PER_ROUND = 300;

/** Frames a second, each the best of several alternating rounds. */
export function benchFrames(seed: number): { ours: number; bare: number } {
  const nextText = messageTexts(seed);
  const payload = {
    messages: Array.from({ length: 100 }, (_, index) => {
      const time = 1_790_000_000_000 + index * 61_000;
      return {
        id: wrappedId(String((BigInt(time) << 16n) + BigInt(index))),
        time: wrappedId(String(time)),
        type: "USER",
        sender: wrappedId(String(20_000_000 + index % 7)),
        text: nextText(),
        attaches: [],
      };
    }),
  };
  const frame = encodeFrame({ cmd: CMD.success, seq: 2, opcode: readHistory.opcode }, payload);
  const rawSize = pack(payload).length;
  const decoder = new Decoder({ useBigInt64: true });
  const contenders = {
    ours: () => readHistory.answer(decodeBody(frame, decodeHeader(frame)), { chatId: "1", from: 0 }, "1").length,
    bare() {
      const raw = new Uint8Array(rawSize);
      lz4js.decompressBlock(frame, raw, 10, frame.length - 10, 0);
      return (decoder.decode(raw) as typeof payload).messages.length;
    },
  };

  const best = { ours: 0, bare: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    for (const name of ["ours", "bare"] as const) {
      const started = performance.now();
      let messages = 0;
      for (let count = 0; count < FRAMES_PER_ROUND; count++) messages += contenders[name]();
      best[name] = Math.max(best[name], messages / 100 / ((performance.now() - started) / 1000));
    }
  }
  return best;
}
