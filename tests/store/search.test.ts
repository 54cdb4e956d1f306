import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { MaxError } from "../../core/errors.ts";
import { indexBacklog } from "../../core/store/search/indexer.ts";
import { splitWords } from "../../core/store/search/words.ts";
import { archiveOf, found, message, openArchive, search, START } from "./fixtures.ts";

describe("a query", () => {
  const texts = [
    "Давай договоримся на завтра",
    "Один человек принёс СЧЁТ",
    "Доброго дня, коллеги",
    "We are meeting tomorrow",
    "Встреча 12.05 в офисе",
    "Встреча в 12:05 👍",
    "См. https://example.test/a_b?id=42",
    "за́мок и мои\u0306 ключ",
  ];
  const archive = archiveOf(...texts);
  const cases: [query: string, hits: number[]][] = [
    ["договорились", [0]],
    ["люди", [1]],
    ["день", [2]],
    ["счет принес", [1]],
    ["meetings", [3]],
    ["замок мой", [7]],
    ["встреча офис", [4]],
    ["встреча -офис", [5]],
    ['встреча -"в офисе"', [5]],
    ["офис OR коллега", [2, 4]],
    ["встреча офис OR 👍", [4, 5]],
    ['"добрый день"', [2]],
    ["«день добрый»", []],
    ["договори*", [0]],
    ["договорил*", []],
    ['"давай дог*"', [0]],
    ["12.05", [4]],
    ["12:05", [5]],
    ["example.test/a_b", [6]],
    ["https://example.test/a_b?id=42", [6]],
    ["NEAR(встреча", []],
    ['"встреча', [4, 5]],
  ];
  for (const [query, hits] of cases) {
    it(`${query} finds ${hits.length}`, () => assert.deepEqual(found(archive, query), hits.map((n) => texts[n])));
  }

  it("matches only the form typed when exact", () => {
    assert.deepEqual(found(archive, "день", { exact: true }), []);
    assert.deepEqual(found(archive, "счет", { exact: true }), [texts[1]]);
  });

  it("in the wrong layout is tried again, and says so", () => {
    assert.equal(search(archive, "cxtn").correctedQuery, "счет");
    assert.equal(search(archive, "ещьщккщц").correctedQuery, "tomorrow");
    assert.equal(search(archive, "tomorrow").correctedQuery, undefined);
    assert.equal(search(archive, "zzzz").correctedQuery, undefined);
  });

  it("marks its matches in any text", () => {
    assert.deepEqual(search(archive, 'день "добрый день" кол*').highlights("😀 Доброго дня, коллеги"), [
      { from: 3, length: 11 },
      { from: 16, length: 7 },
    ]);
  });

  it("is never a syntax error of SQLite's", () => {
    const piece = fc.oneof(
      fc.constantFrom(...`" * - ( ) ^ : + OR AND NOT NEAR в §l ¤ \0 \ud83d`.split(" "), " "),
      fc.string(),
    );
    fc.assert(
      fc.property(fc.array(piece), (pieces) => {
        try {
          search(archive, pieces.join(""));
        } catch (error) {
          assert.ok(error instanceof MaxError && error.code === "validation_error", String(error));
        }
      }),
      { seed: 1, numRuns: 400 },
    );
  });
});

describe("a query as people type it", () => {
  const cases: [text: string, finds: string[], misses?: string[]][] = [
    ["С тебя 5000р, кв15", ["5000", "5000р", "15", "кв15"], ["500"]],
    ["Итого 12 500,50 ₽", ["12 500", "500,50", '"12 500,50"'], ["500.50"]],
    ["Звони +7 (912) 345-67-89", ["+7 (912) 345-67-89", "345-67-89", "345–67–89"]],
    ["Трек RA123456789RU, машина А123ВС77", ["ra123456789ru", "RA1234*", "а123вс77"]],
    ["Пиши ivan.petrov@example.test", ["ivan.petrov@example.test", "@example.test", "petrov"], ["ivan@example.test"]],
    ["Вот Отчёт_2027-итог(2).xlsx", ["отчет_2027-итог(2).xlsx", "*.xlsx", "отчёт"]],
    ["Кто‑то из-за Wi-Fi", ["кто-то", "из–за", "wi-fi", "из за"]],
    ["I don’t know", ["don't", "don’t"]],
    ["Добрый вечер всем", ["'добрый вечер'", "„добрый вечер“"], ["'вечер добрый'", "‘вечер добрый’", "”вечер добрый”"]],
    ["Ура 🇷🇺 ❤️ 👍🏽", ["🇷🇺", "❤", "👍", "👍🏽"], ["🇩🇪"]],
    ["Oплатите cчёт за iPhоne", ["оплатить", "счета", "iphone", "сч\u0435т"]],
    ["Банк объявил эту хорошую новость", [",fyr", "J,]zdbk", "'ne", "[jhjie.", "банк yjdjcnm"]],
  ];
  for (const [text, finds, misses = []] of cases) {
    it(`finds ${text}`, () => {
      const archive = archiveOf(text);
      assert.deepEqual([...finds, ...misses].filter((query) => found(archive, query).length > 0), finds);
    });
  }
});

it("a prefix finds the same newest hits whether it is common among them or rare", () => {
  for (const every of [2, 15, 17, 90]) {
    const texts = Array.from({ length: 600 }, (_, n) => `${n % every === 0 ? "прогноз" : "погода"} день ${n}`);
    const archive = archiveOf(...texts);
    const hits = texts.filter((text) => text.startsWith("про"));
    for (const query of ["про*", "день про*", "про* OR нет", "день -пог*"]) {
      assert.deepEqual(found(archive, query, { limit: 5 }), hits.slice(-5), `${query}, one in ${every}`);
      assert.equal(search(archive, query, { limit: 5 }).hasMore, true);
    }
  }
});

it("usual text splits into the same words with and without an unusual sign beside it", () => {
  const signs = [..." -.«»АяЁёAz09№₽…\u00a0"].concat(
    Array.from({ length: 23 }, (_, n) => String.fromCharCode(0x2010 + n)),
  );
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...signs) }), (text) => {
      assert.deepEqual([...splitWords(text), "é"], splitWords(`${text} é`));
    }),
    { seed: 1 },
  );
});

describe("search", () => {
  it("filters by chat, sender, time and content", () => {
    const archive = openArchive();
    archive.messages.put([
      message(1, "план а", { chatId: "0" }),
      message(2, "план б", { senderId: "8" }),
      message(3, "в", { attachments: [{ kind: "file", name: "План_2027.pdf" }] }),
      message(4, "план г https://example.test"),
    ]);
    assert.deepEqual(found(archive, "план", { chatId: "0" }), ["план а"]);
    assert.deepEqual(found(archive, "план", { chatId: "404" }), []);
    assert.deepEqual(found(archive, "план", { senderId: "8" }), ["план б"]);
    assert.deepEqual(found(archive, "план", { since: START + 60_001, until: START + 180_000 }), ["план б", "в"]);
    assert.deepEqual(found(archive, "план_2027.pdf"), ["в"]);
    assert.deepEqual(found(archive, "", { has: ["file", "link"] }), ["в", "план г https://example.test"]);
  });

  it("follows edits, deletions and transcripts", () => {
    const archive = archiveOf("красный шар", "синий шар", "");
    assert.equal(found(archive, "шар").length, 2);
    archive.messages.put([message(0, "шар зелёный", { editedAt: START })]);
    archive.messages.remove("1", ["m1"]);
    archive.messages.setTranscript("1", "m2", "жёлтые шары");
    assert.deepEqual(found(archive, "красный OR синий"), []);
    assert.deepEqual(found(archive, "шар -красный"), ["шар зелёный", ""]);
    assert.deepEqual(found(archive, '"шар зелёный"'), ["шар зелёный"]);
    assert.equal(indexBacklog(archive), 0);
  });

  it("gives the newest first among messages of nearly one time, stored in any order", () => {
    const archive = openArchive();
    const stored = Array.from({ length: 30 }, (_, n) => message(n + 10, "слово", { time: START + (n >> 1) * 700 }));
    archive.messages.put(stored.map((_, n) => stored[n * 7 % 30]!));
    for (const limit of [1, 3, 14, 30]) {
      const { messages, hasMore } = search(archive, "слово", { limit });
      assert.deepEqual([messages, hasMore], [stored.slice(-limit).reverse(), limit < 30]);
    }
  });

  it("rebuilds an index that was made by other rules", () => {
    const archive = archiveOf("люди");
    search(archive, "люди");
    archive.database.exec("DELETE FROM forms; UPDATE meta SET value = json_set(value, '$.version', 'old')");
    assert.deepEqual(found(archive, "человек"), ["люди"]);
  });
});

describe("P12 search is no oracle", () => {
  it("answers the same whatever a masked code is, while the owner finds it", () => {
    const holding = (code: string) => archiveOf(`Ваш код: ${code} никому не сообщайте`, "заказ 482913 готов");
    const [right, wrong] = [holding("482913"), holding("100200")];
    const queries = [
      "482913",
      "48*",
      "код 4*",
      '"код 482913"',
      "код -482913",
      "код -48*",
      "rjl 482913",
      "zz OR 482913",
    ];
    for (const query of queries) {
      for (const exact of [false, true]) {
        const answers = [right, wrong].map((archive) => {
          const { messages, hasMore, correctedQuery } = search(archive, query, { maskCodes: true, exact, limit: 1 });
          return [messages.map(({ id }) => id), hasMore, correctedQuery];
        });
        assert.deepEqual(answers[0], answers[1], query);
      }
    }
    assert.deepEqual(found(right, "482913", { maskCodes: true }), ["заказ 482913 готов"]);
    for (const query of ["код 482913", "код 48*", '"код 482913"']) assert.equal(found(right, query).length, 1);
  });

  it("does not match a code that stands bare in an answer to the message that announced it", () => {
    const archive = openArchive();
    archive.messages.put([message(2, "ввёл 482913", { replyTo: message(1, "Код: 482913") })]);
    assert.deepEqual(found(archive, "482913", { maskCodes: true }), []);
    assert.deepEqual(found(archive, "ввёл -482913", { maskCodes: true }), ["ввёл 482913"]);
    assert.deepEqual(found(archive, "482913"), ["ввёл 482913"]);
  });

  it("cannot match a hidden chat, nor what was quoted or forwarded from it", () => {
    const archive = openArchive();
    const secret = message(1, "тайна", { chatId: "9", attachments: [{ kind: "photo" }] });
    archive.messages.put([secret, message(2, "смотри", { forwarded: secret }), message(3, "да", { replyTo: secret })]);
    const hidden = { excludeChats: ["9"] };
    assert.deepEqual(found(archive, "тайна"), ["тайна", "смотри"]);
    assert.deepEqual(found(archive, "тайна", hidden), []);
    assert.deepEqual(found(archive, "", { ...hidden, has: ["photo"] }), []);
    assert.deepEqual(found(archive, "смотри -тайна", hidden), ["смотри"]);
  });
});
