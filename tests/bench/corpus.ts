/** Seeded messages made of real Russian text, from Debian's `fortunes-ru`. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { MessageRecord } from "../../core/model.ts";

const FORTUNES = "/usr/share/games/fortunes/ru";
const NEWEST = 1_790_000_000_000;
const SPAN_MS = 3 * 365 * 86_400_000;
const PAGE = 100;

/** Numbers from 0 up to 1, the same for the same seed (mulberry32). */
export function seededRandom(seed: number): () => number {
  return () => {
    seed = seed + 0x6d2b79f5 | 0;
    let mixed = Math.imul(seed ^ seed >>> 15, 1 | seed);
    mixed ^= mixed + Math.imul(mixed ^ mixed >>> 7, 61 | mixed);
    return ((mixed ^ mixed >>> 14) >>> 0) / 2 ** 32;
  };
}

let sentences: string[] | undefined;

function readSentences(): string[] {
  if (!existsSync(FORTUNES)) throw new Error("The benchmark's texts are missing: install Debian's fortunes-ru.");
  return readdirSync(FORTUNES).filter((name) => !/\.(?:dat|u8)$/.test(name)).sort()
    .flatMap((name) => readFileSync(join(FORTUNES, name), "utf8").split(/^%\r?$/m))
    .flatMap((fortune) => fortune.replace(/^\s+--.*$/gm, "").replace(/\s+/g, " ").trim().split(/(?<=[.!?]) /))
    .filter((sentence) => sentence.length > 1);
}

/** Each call gives the next text: a sentence, now and then with a number or a link. */
export function messageTexts(seed: number): () => string {
  const pool = sentences ??= readSentences();
  const random = seededRandom(seed);
  return () => {
    const text = pool[Math.floor(random() * pool.length)]!;
    const extra = random();
    if (extra < 0.01) return `${text} https://example.test/${Math.floor(random() * 2 ** 32).toString(36)}`;
    return extra < 0.05 ? `${text} ${Math.floor(random() * 100_000)}` : text;
  };
}

export const corpusChatId = (n: number) => String(-70_000_000_000_000 - n);
export const corpusSenderId = (n: number) => String(20_000_000 + n);

/** Pages as a history fetch meets them: chat by chat, each backwards. Earlier chats are the larger. */
export function* historyPages(count: number, seed: number, chats = 200): Generator<MessageRecord[]> {
  const nextText = messageTexts(seed);
  const random = seededRandom(seed + 1);
  for (let chat = 0, made = 0; chat < chats; chat++) {
    const size = Math.round(count * Math.sqrt((chat + 1) / chats)) - made;
    made += size;
    let time = NEWEST;
    for (let left = size; left > 0; left -= PAGE) {
      yield Array.from({ length: Math.min(left, PAGE) }, (): MessageRecord => {
        time -= 1 + Math.floor(random() * 2 * SPAN_MS / size);
        return {
          id: String(BigInt(time) << 16n | BigInt(Math.floor(random() * 65_536))),
          chatId: corpusChatId(chat),
          time,
          senderId: corpusSenderId(chat + Math.floor(random() * 12)),
          text: nextText(),
          attachments: random() < 0.02 ? [{ kind: "file", id: String(time), name: "Отчёт.pdf", size: 48_213 }] : [],
        };
      }).reverse();
    }
  }
}
