import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { indexKey, queryKeys } from "../../core/store/word-forms/mod.ts";

function finds(query: string, stored: string): boolean {
  return queryKeys(query).includes(indexKey(stored));
}

const SAME_WORD = [
  "договорились договоримся договориться договорюсь договорившись договоритесь",
  "люди человек людьми человека",
  "день дня днями дней",
  "счет счета счетом счетов",
  "встреча встречу встреч встречей",
  "платеж платежа платежей",
  "посылка посылок посылку",
  "звонок звонка звонки",
  "письмо писем письмами",
  "палец пальца пальцев",
  "статья статей статью",
  "решение решений решениями",
  "неделя недель неделю",
  "деньги денег деньгами",
  "время времени временем",
  "маша маше машей машу",
  "иванов иванова ивановым",
  "новый новая новых новому",
  "последний последнюю последнего",
  "хороший хорошая хорошего",
  "маленький маленькая маленьких",
  "свободен свободный свободные",
  "оплатить оплачу оплатил оплачено оплатите оплаченный",
  "купить куплю купи купили куплен",
  "отправить отправлю отправь отправлено",
  "написать напишу напиши написала написано",
  "прийти пришел пришла приду придете",
  "найти нашел найдем найдено",
  "смочь смогу сможешь смог смогла",
  "согласовать согласуем согласовано согласуйте",
  "успеть успею успели",
  "создать создам создали создан",
  "вернуться вернусь вернулся вернемся",
  "встретиться встретимся встречусь встретились",
  "meeting meetings meet met",
  "invoice invoices invoiced",
  "company companies",
  "plan plans planned planning",
  "send sent sending sends",
  "box boxes",
  "agree agreed agrees",
  "child children",
];

const DIFFERENT_WORDS = [
  "договор договорились",
  "тема тем",
  "мать мат",
  "дело дети",
  "решение решен",
  "работа работает",
  "стол столица",
  "полка полет",
  "not note",
  "hoping hopping",
  "new news",
];

describe("word forms", () => {
  for (const forms of SAME_WORD.map((line) => line.split(" "))) {
    it(`finds each form of ${forms[0]} by any other`, () => {
      const missed = forms.flatMap((query) =>
        forms.filter((form) => !finds(query, form)).map((form) => `${query} → ${form}`)
      );
      assert.deepEqual(missed, []);
    });
  }

  it("keeps apart words that only look alike", () => {
    const confused = DIFFERENT_WORDS.filter((pair) => {
      const [one, other] = pair.split(" ") as [string, string];
      return finds(one, other) || finds(other, one);
    });
    assert.deepEqual(confused, []);
  });

  it("leaves numbers, codes and other scripts as they are", () => {
    for (const word of ["2026", "a4", "ту154", "größe", "日本"]) {
      assert.deepEqual([indexKey(word), queryKeys(word)], [word, [word]]);
    }
  });

  it("gives any word one key, which its own query looks up first", () => {
    const words = fc.oneof(fc.stringMatching(/^[а-я]{1,12}$/), fc.stringMatching(/^[a-z]{1,12}$/));
    fc.assert(
      fc.property(words, (word) => {
        assert.equal(indexKey(word), queryKeys(word)[0]);
        assert.match(queryKeys(word).join(" "), /^\p{L}+(?: \p{L}+)*$/u);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});
