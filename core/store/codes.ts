/** Finds one-time codes: something shaped like a code, near a word that announces one. */

export interface TextRange {
  from: number;
  length: number;
}

/** Raised whenever what is masked changes, since the search index keeps codes apart and has to be rebuilt. */
export const CODES_VERSION = 1;

const LETTER = "a-zа-яё";
const pattern = (source: string, flags = "i") => new RegExp(source.replace(/\n\s*/g, ""), flags);

const CUE = pattern(
  `(?<![${LETTER}])(?:
    (?:смс|sms|пин|pin|пуш|push)?(?:код(?:а|у|ом|е|ы|ов|ик)?|kod|codes?)|парол(?:ь|я|ю|ем|е|и)|parol'?|пин|pin
    |pass(?:code|word)|t?otp|2fa|одноразов[а-я]+|one-time|verification|(?:для|чтобы) (?:входа|войти|подтвер[а-я]+)
    |(?:никому|ни с кем) (?:его )?не (?:сообщ|говор|переда|называ|показыва|дели)[а-я]+
    |не (?:сообщ|говор|переда|называ|показыва)[а-я]+ (?:его )?никому
    |(?:do not|don['’]t|never) share|to (?:verify|confirm|log ?in|sign ?in)
  )(?![${LETTER}])`,
  "gi",
);

/** After these, "code" names something that is no secret of a login. */
const OTHER_KIND_AFTER = pattern(
  `^ (?:от |на |для )?(?:домофон|подъезд|калитк|ворот|город|стран|регион|ошибк|ответа|возврата|товар|подразделени
    |окв[эе]д|мкб|тн ?вэд|бюджетн|скидк|review)`,
);
const OTHER_KIND_BEFORE = pattern(
  `(?:штрих|промо|дресс|qr|почтов[а-я]+|исходн[а-я]+|телефонн[а-я]+
    |zip|postal|area|country|error|exit|status|source|promo|dress|product)[ -]$`,
);

const UNITS = "ноль|нуль|нол[яе]й?|один|одна|единица|два|две|три|четыре|пять|шесть|семь|восемь|девять" +
  "|двойка|тройка|четв[её]рка|пят[её]рка|шест[её]рка|сем[её]рка|восьм[её]рка|девятка" +
  "|zero|oh|one|two|three|four|five|six|seven|eight|nine|double|triple";
const TENS = "десять|[а-я]+дцать|сорок|[а-я]+десят|девяносто|ten|eleven|twelve|[a-z]+teen" +
  "|(?:twen|thir|for|fif|six|seven|eigh|nine)ty";
const HUNDREDS = "сто|двести|триста|четыреста|(?:пять|шесть|семь|восемь|девять)сот|hundred|тысяч[аи]?|thousand";
const NUMBER_WORD = `(?:${UNITS}|${TENS}|${HUNDREDS})(?![${LETTER}])`;
const GAP = "[ \\u00a0\\u2009\\u202f\\u2010-\\u2015-]";

const CANDIDATE = pattern(
  `(?:(?<![${LETTER}\\d])|(?<=код)(?=\\d))(?:
    (?<spelled>${NUMBER_WORD}(?:[ ,.-]{1,2}(?:${NUMBER_WORD}|\\d{1,3}(?!\\d))){1,23})
    |(?<dictated>\\d(?:, ?\\d(?!\\d)){3,9})
    |(?<mixed>(?=[a-z\\d-]{0,24}[a-z])(?=[a-z\\d-]{0,24}\\d)[a-z\\d]{1,12}(?:-[a-z\\d]{2,8}){0,4})(?![${LETTER}\\d])
    |(?<capitals>(?<=(?::|is) )[${LETTER}\\d]{5,8}(?![${LETTER}\\d-])(?<=[${LETTER}]\\d*))
    |(?<digits>\\d+(?:${GAP}\\d+(?![\\d:]|[.,/]\\d))*)
  )`,
  "gi",
);

const MEASURE_AFTER = pattern(
  `^(?:[.,:/]\\d|\\s?(?:[₽$€£%]|(?:р|руб[а-я]*|rub|rur|usd|eur|коп[а-я]*|тыс[а-я]*|млн|доллар[а-я]*|евро|dollars?
    |г|гг|год[а-я]*|лет|шт|штук[а-я]*|км|кг|мин|минут[а-я]*|сек|секунд[а-я]*|час(?:а|ов)?|дн(?:я|ей)|строк[а-я]*
    |балл[а-я]*|бонус[а-я]*|minutes?|seconds?|hours?|days?|lines?)(?![${LETTER}])))`,
);
const LABEL_BEFORE = pattern(
  `(?:[+$€£₽№#]\\s?|[${LETTER}\\d]\\*|[ (]\\*|\\*{3}|\\d[.,:/]|\\d\\) ?|(?<![${LETTER}])(?:
    заказ[а-я]*|карт[а-я]+|сч[её]т[а-я]*|сумм[а-я]+|баланс|цена|тел\\.?|телефон[а-я]*|номер[а-я]*|звоните|кв\\.?|индекс
    |январ[яь]|феврал[яь]|марта?|апрел[яь]|ма[яй]|июн[яь]|июл[яь]|августа?|сентябр[яь]|октябр[яь]|ноябр[яь]|декабр[яь]
    |order|card|ending(?: in)?|account|amount|call|phone|year):? )$`,
);
const DATE_OR_PHONE = /^(?:\d{4}-\d\d-\d\d|\d\d-\d\d-(?:19|20)\d\d|\d{3}-\d\d-\d\d)$/;
const YEAR = /^(?:19|20)\d\d$/;
const QUANTITY = /^\d+(?:[a-z]{1,2}|rub|rur|usd|eur|min|sec)$/i;
const LINK = /https?:\/\/\S+|(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+/g;
const PRODUCT = /^[A-Za-z][a-z]{2,}\d{1,2}$/;
const CODE_PARAMETER = /[?&#](?:code|otp|pin)=$/i;
const JOINER = /^[\s:=—–"«'*`-]*(?:(?:is|это)[\s:—–-]+)?$/i;
/** "The code for collecting order 4829": with no other code about, the labelled number is it. */
const PURPOSE = pattern(`^ (?:для |for |подтверждения |получения )[${LETTER} ]*:? \\d{4,8}[.!\\n]?$`);

const REACH_BEFORE = 160;
const REACH_AFTER = 60;
const CONTEXT = 24;

export function findCodes(text: string): TextRange[] {
  if (text.search(CUE) < 0) return [];
  const cues = [...text.matchAll(CUE)].map(({ index, 0: cue }) => ({ from: index, to: index + cue.length }))
    .filter(({ from, to }) => !OTHER_KIND_BEFORE.test(lead(text, from)) && !OTHER_KIND_AFTER.test(trail(text, to)));
  const links = [...text.matchAll(LINK)].map(({ index, 0: link }) => ({ from: index, to: index + link.length }));
  const codes: TextRange[] = [];
  let lastResort: TextRange | undefined;
  for (const match of text.matchAll(CANDIDATE)) {
    const from = match.index;
    const length = codeLength(match);
    const to = from + length;
    const near = cues.filter((cue) => from - cue.to <= REACH_BEFORE && cue.from - to <= REACH_AFTER);
    if (length === 0 || near.length === 0 || near.some((cue) => cue.from === from && cue.to === to)) continue;
    const inLink = links.some((link) => link.from <= from && from < link.to);
    if (inLink && !CODE_PARAMETER.test(lead(text, from))) continue;
    const announced = near.some((cue) => cue.to <= from && JOINER.test(text.slice(cue.to, from)));
    if (!announced && (match.groups!.capitals || PRODUCT.test(match[0]))) continue;
    if (!isOrdinary(text, from, to, announced)) codes.push({ from, length });
    else if (near.some((cue) => cue.to <= from && PURPOSE.test(text.slice(cue.to, to + 1)))) {
      lastResort = { from, length };
    }
  }
  return codes.length === 0 && lastResort ? [lastResort] : codes;
}

/** Keeps the text's length, so that markup stays in place. */
export function maskCodes(text: string): string {
  let masked = "";
  for (const { from, length } of findCodes(text)) masked += text.slice(masked.length, from) + "•".repeat(length);
  return masked + text.slice(masked.length);
}

/** How much of a candidate has the shape of a code. */
function codeLength({ 0: found, groups }: RegExpExecArray): number {
  if (groups!.spelled) {
    return found.split(/[ ,.-]+/).length >= 3 || /сот|ст|дцать|десят/i.test(found) ? found.length : 0;
  }
  if (groups!.capitals) return /^[A-Z]+$|^(?=.*\d)[А-ЯЁA-Z\d]+$/.test(found) ? found.length : 0;
  if (groups!.mixed) return found.length >= 4 && !QUANTITY.test(found) ? found.length : 0;
  const digits = found.replace(/\D/g, "").length;
  // A code may be followed by another number, as in "code 482913 5 minutes".
  const first = /^\d{4,8}(?=\s\d{1,3}$)|^\d{5,8}(?=\s)/.exec(found);
  if (first) return first[0].length;
  return digits >= 4 && digits <= 9 ? found.length : 0;
}

function isOrdinary(text: string, from: number, to: number, announced: boolean): boolean {
  const found = text.slice(from, to);
  if (announced) return found.length === 4 && MEASURE_AFTER.test(trail(text, to));
  const before = lead(text, from);
  if (MEASURE_AFTER.test(trail(text, to)) || DATE_OR_PHONE.test(found)) return true;
  // In "the code for your card: 482913" the colon belongs to the code.
  if (before.endsWith(": ") && /^\d{5,8}$/.test(found) && !/(?:сумм[а-я]+|баланс|цена|amount): $/i.test(before)) {
    return false;
  }
  return LABEL_BEFORE.test(before) || (YEAR.test(found) && /(?:^| )(?:в|с|до|in|since|©) $/i.test(before));
}

function lead(text: string, from: number): string {
  return text.slice(Math.max(0, from - CONTEXT), from);
}

function trail(text: string, to: number): string {
  return text.slice(to, to + CONTEXT);
}
