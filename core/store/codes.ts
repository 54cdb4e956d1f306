/** Finds one-time codes. The less a piece of text looks like a code, the more plainly it must be announced as one. */
import * as wording from "./code-wording.ts";

export interface TextRange {
  from: number;
  length: number;
}

/** Raised whenever what is masked changes, since the search index keeps codes apart and has to be rebuilt. */
export const CODES_VERSION = 2;

const { LETTER, NUMBER_WORD } = wording;
const GAP = "[ \\u00a0\\u2009\\u200b\\u202f\\u2010-\\u2015-]";
const CANDIDATE = wording.pattern(
  `(?:(?<![${LETTER}\\d])|(?<=код|code|pin|otp)(?=\\d))(?!(?:код|code|pin|otp)\\W?\\d)(?:
    (?<spelled>${NUMBER_WORD}(?:[ ,.-]{1,2}(?:${NUMBER_WORD}|\\d{1,3}(?!\\d))){1,23})
    |\\d(?:, ?\\d(?!\\d)){3,9}|\\d{3}\\.\\d{3}(?![.,]?\\d)
    |(?<lettered>(?=[\\d-]{0,24}[a-z])[a-z\\d][\\w!#$%&+-]{2,30}[a-z\\d]|[а-я]{1,4}\\d[а-я\\d]{2,6})(?![${LETTER}\\d])
    |[\\d０-９]+(?:${GAP}\\d+(?![\\d:]|[.,/]\\d))*
  )`,
  "gi",
);

const LINK = /https?:\/\/\S+|(?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+/g;
const CODE_PARAMETER = /[?&#](?:code|otp|pin)=$/i;
const DATE_OR_PHONE = /^(?:\d{4}-\d\d-\d\d|\d\d-\d\d-(?:19|20)\d\d|\d{3}-\d\d-\d\d)$/;
const QUANTITY = /^\d+(?:[a-z]{1,2}|rub|rur|usd|eur|min|sec)$/i;
/** Few codes look like a price or a year. */
const PRICE_OR_YEAR = /^(?:\d{2,3}00|.*000|\d\d?99[09]|\d\d?\s\d{3}|(?:19|20)\d\d)$/;
const PASSWORD_BEFORE = /(?:пароль|password):\s+$/i;

/** How far from its cue a four-digit code can stand. A longer one can stand anywhere. */
const REACH = 160;
const CONTEXT = 60;

interface Span {
  from: number;
  to: number;
}

interface Candidate {
  found: string;
  before: string;
  after: string;
  /** How many digits it has, or none when it has letters too. */
  digits: number;
  /** The cues within reach, each with what stands between it and the candidate if it comes first. */
  cues: { cue: string; between?: string }[];
}

export function findCodes(text: string): TextRange[] {
  if (text.search(wording.CUE) < 0) return [];
  const before = (at: number) => text.slice(Math.max(0, at - CONTEXT), at);
  const after = (at: number) => text.slice(at, at + CONTEXT);
  const cues = spansOf(text, wording.CUE).filter(({ from, to }) =>
    !wording.OTHER_KIND_BEFORE.test(before(from)) && !wording.OTHER_KIND_AFTER.test(after(to))
  );
  if (cues.length === 0) return [];
  const links = spansOf(text, LINK);
  const codes: TextRange[] = [];
  let lastResort: TextRange[] = [];
  for (const match of text.matchAll(CANDIDATE)) {
    const shape = shapeOf(match, before(match.index));
    if (!shape) continue;
    const [from, to] = [match.index, match.index + shape.found.length];
    const verdict = links.some((link) => link.from <= from && from < link.to)
      ? CODE_PARAMETER.test(before(from)) && "code"
      : judge({
        ...shape,
        before: before(from),
        after: after(to),
        cues: cues.filter((cue) => from - cue.to <= REACH && cue.from - to <= CONTEXT).map((cue) => ({
          cue: text.slice(cue.from, cue.to),
          between: cue.to <= from ? text.slice(cue.to, from) : undefined,
        })),
      });
    if (verdict === "code") codes.push({ from, length: to - from });
    if (verdict === "unless another") lastResort = [{ from, length: to - from }];
  }
  return codes.length > 0 ? codes : lastResort;
}

/** Keeps the text's length, so that markup stays in place. */
export function maskCodes(text: string): string {
  let masked = "";
  for (const { from, length } of findCodes(text)) masked += text.slice(masked.length, from) + "•".repeat(length);
  return masked + text.slice(masked.length);
}

function spansOf(text: string, pattern: RegExp): Span[] {
  return Array.from(text.matchAll(pattern), ({ index, 0: found }) => ({ from: index, to: index + found.length }));
}

/** The part of a match that could be a code. */
function shapeOf({ 0: found, groups }: RegExpExecArray, before: string) {
  if (groups!.spelled) {
    const long = found.split(/[ ,.-]+/).length >= 3 || /сот|ст|дцать|десят/i.test(found);
    return long ? { found, digits: 4 } : undefined;
  }
  if (groups!.lettered) {
    const noWord = /\d|^[A-Z-]{5,}$|^([a-z]{4}-)+[a-z]{4}$/.test(found) || PASSWORD_BEFORE.test(before);
    return noWord && !QUANTITY.test(found) ? { found, digits: 0 } : undefined;
  }
  // A code may be followed by another number, as in "code 482913 5 minutes".
  const number = /^\d{4,8}(?=\s\d{1,3}$)|^\d{5,8}(?=\s)/.exec(found)?.[0] ?? found;
  const digits = number.replace(/[^\d０-９]/g, "").length;
  return digits >= 3 && digits <= 10 ? { found: number, digits } : undefined;
}

function judge({ found, before, after, digits, cues }: Candidate): "code" | "unless another" | false {
  const follows = (kind: RegExp, link: RegExp) =>
    cues.some(({ cue, between }) => between !== undefined && kind.test(cue) && link.test(between));
  const named = follows(wording.NAME, wording.JOINER);
  const purposed = follows(wording.NAME, wording.PURPOSE);
  if (wording.MEASURE_AFTER.test(after)) return named && digits > 4 && "code";
  if (digits === 3) return (named || purposed) && wording.SHORT_CODE_BEFORE.test(before) && "code";
  if (named) return "code";
  if (!/\d/.test(found) && digits === 0) return purposed && before.endsWith(": ") && "code";
  if (digits > 9 || DATE_OR_PHONE.test(found) || wording.AMOUNT_BEFORE.test(before)) return false;
  // In "the code for your card: 482913" the colon belongs to the code.
  if (wording.LABEL_BEFORE.test(before) && !(digits > 4 && before.endsWith(": "))) return purposed && "unless another";

  const setApart = cues.length > 0 && /(?:^|\n|[:.!—–] )$/.test(before) && /^(?:$|[\n.!])/.test(after);
  if (purposed || setApart || follows(wording.ORDER, wording.JOINER) || wording.NAMED_AFTER.test(after)) return "code";
  return !PRICE_OR_YEAR.test(found) && (digits > 4 || (digits === 4 && cues.length > 0)) && "code";
}
