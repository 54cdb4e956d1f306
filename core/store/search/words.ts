import type { TextRange } from "../codes.ts";

export interface Word extends TextRange {
  /** In lower case, with ё as е and without stress marks. */
  folded: string;
}

const PLAIN = /^[а-яa-z0-9]*$/;
const UNUSUAL_SIGN = /[^\t-~\u00a0«»А-яЁё\u2010-\u2026№₽]/;
const USUAL_WORD = /[А-яЁёA-Za-z0-9]+/g;
let anyWord: RegExp | undefined;

/** An emoji counts as a word. Unicode classes take milliseconds to compile, and most texts do without them. */
function wordPattern(text: string): RegExp {
  if (!UNUSUAL_SIGN.test(text)) return USUAL_WORD;
  return anyWord ??= new RegExp("[\\p{L}\\p{N}][\\p{L}\\p{N}\\p{M}\\u00ad]*|\\p{Extended_Pictographic}", "gu");
}

export function fold(word: string): string {
  const lower = word.toLowerCase();
  if (PLAIN.test(lower)) return lower;
  return lower.normalize("NFC").replace(/[\u0300\u0301\u00ad]|\ufe0f|\u20e3/g, "").replaceAll("ё", "е");
}

/** The words of a text as they are written. */
export function splitWords(text: string): string[] {
  return text.match(wordPattern(text)) ?? [];
}

export function findWords(text: string): Word[] {
  return Array.from(text.matchAll(wordPattern(text)), ({ 0: word, index }) => ({
    folded: fold(word),
    from: index,
    length: word.length,
  }));
}
