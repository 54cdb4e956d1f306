/** The Russian and English words that stand around one-time codes, and around numbers that are none. */

export const LETTER = "a-zа-яё";

/** Line breaks in `source` are only for reading. */
export function pattern(source: string, flags = "i"): RegExp {
  return new RegExp(source.replace(/\n\s*/g, ""), flags);
}

const word = (choices: string) => `(?<![${LETTER}])(?:${choices})(?![${LETTER}])`;

const NAMES =
  `(?:смс|sms|пин|pin|пуш|push)?(?:[кk][оo0][дd](?:а|у|ом|е|ы|ов|ик|ов[а-я]+)?|codes?)|парол[ьяюеи]м?|parol'?
  |пин|pin|pass(?:code|word)|t?otp|2fa|cv[vc]2?|guard|ключ|токен|шифр|key|token`;
const ORDERS = "введите|назовите|используйте|enter|use";
const HINTS =
  `смс|sms|проверочн[а-я]+|одноразов[а-я]+|подтвер(?:ждени[а-я]|ди[а-я]+)|авториза[а-я]+|входа|войти|регистрации
  |(?:никому|ни с кем) (?:его )?не|не [а-я]+ (?:его )?никому
  |one-time|verif[a-z]+|confirm[a-z]*|authentication|(?:log|sign) ?in|(?:not|n['’]t|never) share`;

/** A text without one of these holds no code. */
export const CUE = pattern(word(`${NAMES}|${ORDERS}|${HINTS}`), "gi");
export const NAME = pattern(`^(?:${NAMES})$`);
export const ORDER = pattern(`^(?:${ORDERS})$`);

/** Beside these, "code" names something that is no secret of a login. */
export const OTHER_KIND_AFTER = pattern(
  `^ (?:от |на |для )?(?:домофон|подъезд|калитк|ворот|город|стран|регион|ошибк|ответа|возврата|товар|подразделени
    |окв[эе]д|мкб|тн ?вэд|бюджетн|скидк|ревью|review)`,
);
export const OTHER_KIND_BEFORE = pattern(
  `(?:штрих|промо|дресс|qr|почтов[а-я]+|исходн[а-я]+|телефонн[а-я]+
    |zip|postal|area|country|error|exit|status|source|promo|dress|product)[ -]$`,
);

/** All that stands between "code" and the code. */
export const JOINER = pattern(`^[^${LETTER}\\d,.!?]*(?:(?:is|это|номер|слово)[\\s:—–-]+)?$`);
/** The same in "the code for your order 4829", where the number could also be the order's. */
export const PURPOSE = pattern(
  `^ (?:для|for|от|из|[а-я]+(?:ния|ции|ости)|доступа|входа|выдачи)(?: [${LETTER}]+)*[\\s:—–-]+$`,
);
/** "4829 is your code". */
export const NAMED_AFTER = pattern(`^\\s*(?:[—–-]|is|это) (?:[${LETTER}-]+ ){0,4}${word(NAMES)}`);
/** Three digits are far more often a status or a region. */
export const SHORT_CODE_BEFORE = /ваш|your|cv[vc]|выдачи|получения|подтвер/i;

export const MEASURE_AFTER = pattern(
  `^(?:[.,:/]\\d|\\s?[₽$€£%]|\\s?${
    word(
      `р|руб[а-я]*|rub|rur|usd|eur|коп[а-я]*|тыс[а-я]*|млн|доллар[а-я]*|евро|dollars?|гг?(?!\\. [а-я]{3})|год[а-я]*|лет
      |шт|штук[а-я]*|км|кг|мин|минут[а-я]*|сек|секунд[а-я]*|час(?:а|ов)?|дн(?:я|ей)|строк[а-я]*
      |балл[а-я]*|бонус[а-я]*|комнат[а-я]|кабинет[а-я]?
      |minutes?|seconds?|hours?|days?|lines?`,
    )
  })`,
);
export const AMOUNT_BEFORE = pattern(
  `${
    word(
      "сумм[а-я]+|баланс|остаток|цена|стоит|стоимость|итого|списа[а-я]+|перев[её]л[аи]?|зарплата|amount|balance|total|usd|eur",
    )
  }:? $`,
);
export const LABEL_BEFORE = pattern(
  `(?:[+$€£₽№#•]\\s?|[${LETTER}\\d]\\*|[ (]\\*|\\*{3}-?|\\d[.,:/]|\\d\\) ?|${
    word(
      `заказ[а-я]*|карт[а-я]+|сч[её]т[а-я]*|тел\\.?|телефон[а-я]*|номер[а-я]*|звони(?:те)?|кв(?:\\.|артир[а-я]+)?|каб[а-я.]*|дом|индекс
      |артикул|ошибк[а-я]|строк[а-я]|порт|январ[яь]|феврал[яь]|марта?|апрел[яь]|ма[яй]|июн[яь]|июл[яь]|августа?|сентябр[яь]|октябр[яь]
      |ноябр[яь]|декабр[яь]|order|card|ending|account|call|phone|year|line|port|room|в|с|за|по|до|in|since|©`,
    )
  }:? )$`,
);

const UNITS = `ноль|нуль|нол[яе]й?|один|одна|единица|два|две|три|четыре|пять|шесть|семь|восемь|девять
  |двойка|тройка|четв[её]рка|пят[её]рка|шест[её]рка|сем[её]рка|восьм[её]рка|девятка
  |zero|oh|one|two|three|four|five|six|seven|eight|nine|double|triple`;
const TENS = `десять|[а-я]+дцать|сорок|[а-я]+десят|девяносто|ten|eleven|twelve|[a-z]+teen
  |(?:twen|thir|for|fif|six|seven|eigh|nine)ty`;
const HUNDREDS = "сто|двести|триста|четыреста|(?:пять|шесть|семь|восемь|девять)сот|hundred|тысяч[аи]?|thousand";
export const NUMBER_WORD = `(?:${UNITS}|${TENS}|${HUNDREDS})(?![${LETTER}])`;
