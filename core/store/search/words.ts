import type { TextRange } from "../codes.ts";

export interface Word extends TextRange {
  /** In lower case, with ё as е and without stress marks. */
  folded: string;
}

/** An emoji counts as a word. */
const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}\u00ad]*|\p{Extended_Pictographic}/gu;
const PLAIN = /^[а-яa-z0-9]*$/;

export function fold(word: string): string {
  const lower = word.toLowerCase();
  if (PLAIN.test(lower)) return lower;
  return lower.normalize("NFC").replace(/[\u0300\u0301\u00ad]|\ufe0f|\u20e3/g, "").replaceAll("ё", "е");
}

/** The words of a text as they are written. */
export function splitWords(text: string): string[] {
  return text.match(WORD) ?? [];
}

export function findWords(text: string): Word[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    folded: fold(word),
    from: index,
    length: word.length,
  }));
}
