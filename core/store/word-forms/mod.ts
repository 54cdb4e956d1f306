/**
 * Which words count as forms of each other in a search. Words come in lower case, with ё folded to е.
 *
 * Storing is hot and the index is tight, so a stored word gets one key, by its ending alone. The grammar is spent on
 * the query: its word is inflected in every way that it could be, and the keys of all those forms are looked up.
 */
import { englishForms, englishKey } from "./english.ts";
import { russianForms } from "./russian-forms.ts";
import { russianKey } from "./russian-key.ts";

/** Raised whenever `indexKey` changes, since an index made by other rules has to be rebuilt. */
export const WORD_FORMS_VERSION = 1;

const RUSSIAN = /^[а-я]{1,40}$/;
const ENGLISH = /^[a-z]{1,40}$/;

/** What a stored word is indexed under. A key holds only characters of the word's own alphabet. */
export function indexKey(word: string): string {
  if (RUSSIAN.test(word)) return russianKey(word);
  return ENGLISH.test(word) ? englishKey(word) : word;
}

/** The keys that a query word matches, as alternatives. The first is its own index key. */
export function queryKeys(word: string): string[] {
  if (RUSSIAN.test(word)) return [...new Set([word, ...russianForms(word)].map(russianKey))];
  return ENGLISH.test(word) ? [...new Set([word, ...englishForms(word)].map(englishKey))] : [word];
}
