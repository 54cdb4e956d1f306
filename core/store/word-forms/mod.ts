/** Which words count as forms of each other in a search. Words come in lower case, with ё folded to е. */

/** Raised whenever `indexKeys` changes, since an index made by other rules has to be rebuilt. */
export const WORD_FORMS_VERSION = 1;

const ENDING = /(?<=[а-я]{3})(?:ами|ями|ого|ому|ой|ый|ий|ов|ах|ом|[аяуюеиыоь])$|(?<=[a-z]{3})s$/;

/** What a stored word is indexed under. A key holds only characters of the word's own alphabet. */
export function indexKeys(word: string): string[] {
  return [word.replace(ENDING, "")];
}

/** The keys that a query word matches, as alternatives. They always include its own index keys. */
export function queryKeys(word: string): string[] {
  return indexKeys(word);
}
