import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Archive } from "../../../core/store/archive.ts";
import { searchArchive } from "../../../core/store/search/search.ts";
import type { Target } from "../fuzz.ts";

const TEXTS = [
  "Давай договоримся на завтра",
  "Встреча 12.05 в офисе 👍",
  "We are meeting tomorrow, see https://example.test/a_b?id=42",
  "Ваш код для входа: 482913",
  "за́мок и СЧЁТ №17-б",
];
const HIDDEN_CHAT = "2";

export function open(): Target {
  const folder = mkdtempSync(join(tmpdir(), "max-fuzz-"));
  const archive = new Archive(join(folder, "archive.db"));
  for (const chatId of ["1", HIDDEN_CHAT]) {
    archive.messages.put(TEXTS.map((text, n) => ({ id: `${n}`, chatId, time: 1.79e12 + n, text, attachments: [] })));
  }
  return {
    seeds: [...TEXTS, 'встреча -"в офисе" OR договор*', "«счет» OR meetings -завтра", "dcnhtxf", "example.test/a_b"],
    words: "\"|«|»|-| -|*| OR | AND | NOT |NEAR(|(|)|:|^|{|}|+|'|\\|\0| |ё|İ|ß|\u0301|\u200d|👍|1|.|а".split("|"),
    mostBytes: 2400,
    attempt(input) {
      const options = { limit: 10, excludeChats: [HIDDEN_CHAT], maskCodes: input.length % 2 === 0 };
      const { messages, highlights, correctedQuery } = searchArchive(archive, input.toString(), options);
      for (const { chatId, text } of messages) {
        assert.notEqual(chatId, HIDDEN_CHAT);
        assert.ok(highlights(text).every(({ from, length }) => from >= 0 && from + length <= text.length));
      }
      return `${messages.map(({ id }) => id)} ${correctedQuery !== undefined}`;
    },
    close() {
      archive.close();
      rmSync(folder, { recursive: true });
    },
  };
}
