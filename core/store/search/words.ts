import type { TextRange } from "../codes.ts";

export interface Word extends TextRange {
  /** In lower case, with ё as е and without stress marks. */
  folded: string;
}

const PLAIN = /^(?:[а-я]*|[a-z0-9]*)$/;
const UNUSUAL_SIGN = /[^\t-~\u00a0«»А-яЁё\u2010-\u2026№₽]/;
/** Digits part from Russian letters, as in "5000р" and "кв15". With Latin ones they make a name or a code. */
const USUAL_WORD = /[A-Za-z]*[А-яЁё][А-яЁёA-Za-z]*|[A-Za-z0-9]+/g;
const ANY_WORD = String.raw`[A-Za-z]*(?![A-Za-z])\p{L}[\p{L}\p{M}\u00ad]*|[A-Za-z\p{N}][A-Za-z\p{N}\p{M}\u00ad]*` +
  String.raw`|\p{Extended_Pictographic}|\p{Regional_Indicator}{2}`;
const LATIN_TWINS = "abcehkmoptxy";
const RUSSIAN_TWINS = "авсенкмортху";
let anyWord: RegExp | undefined;

/** An emoji counts as a word. Unicode classes take milliseconds to compile, and most texts do without them. */
function wordPattern(text: string): RegExp {
  if (!UNUSUAL_SIGN.test(text)) return USUAL_WORD;
  return anyWord ??= new RegExp(ANY_WORD, "gu");
}

export function fold(word: string): string {
  const lower = word.toLowerCase();
  if (PLAIN.test(lower)) return lower;
  const plain = lower.normalize("NFC").replace(/[\u0300\u0301\u00ad]|\ufe0f|\u20e3/g, "").replace(/[ёë]/g, "е");
  return inOneScript(plain);
}

/** A stray letter that looks the same in the other script, as the Latin c of "cчет", joins the script of the rest. */
function inOneScript(word: string): string {
  const [latin, russian] = [word.match(/[a-z]/g), word.match(/[а-я]/g)];
  if (!latin || !russian) return word;
  const [strays, twins] = latin.length > russian.length ? [RUSSIAN_TWINS, LATIN_TWINS] : [LATIN_TWINS, RUSSIAN_TWINS];
  return Array.from(word, (letter) => twins[strays.indexOf(letter)] ?? letter).join("");
}

/** The words of a text as they are written. */
export function splitWords(text: string): string[] {
  return text.match(wordPattern(text)) ?? [];
}

export function findWords(text: string): Word[] {
  let end = 0;
  // Far less garbage than a match object for each word.
  return splitWords(text).map((word) => {
    const from = text.indexOf(word, end);
    end = from + word.length;
    return { folded: fold(word), from, length: word.length };
  });
}
