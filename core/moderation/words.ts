/** Finds stop words in any form, through the disguises that spam wears. */
import { indexKey, queryKeys } from "../store/word-forms/mod.ts";

const LATIN_TWINS = "aeopcyxkmthb03";
const CYRILLIC_TWINS = "аеорсухкмтнвоз";
const TWIN = new RegExp(`[${LATIN_TWINS}]`, "g");

/** The text without what hides a word from a filter and not from a reader: styled letters and invisible characters. */
export function undisguised(text: string): string {
  return text.normalize("NFKC").replace(/[\p{Default_Ignorable_Code_Point}\p{M}]/gu, "");
}

/** The words in lower case. In a Russian word, Latin letters stand for the Cyrillic ones that they look like. */
export function wordsOf(text: string): string[] {
  const words = undisguised(text).toLowerCase().replaceAll("ё", "е").match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) =>
    /[а-я]/.test(word) ? word.replace(TWIN, (twin) => CYRILLIC_TWINS[LATIN_TWINS.indexOf(twin)]!) : word
  );
}

/** Makes a search for the first of `phrases` that a text holds. A phrase that ends in `*` matches as a beginning. */
export function phraseFinder(phrases: readonly string[]): (text: string) => string | undefined {
  const patterns = phrases.map((phrase) => ({ phrase, tests: wordTests(phrase) }));
  return (text) => {
    if (patterns.length === 0) return undefined;
    const words = wordsOf(text).map((word) => ({ word, key: indexKey(word) }));
    return patterns.find(({ tests }) =>
      words.some((_, start) =>
        start + tests.length <= words.length && tests.every((test, i) => test(words[start + i]!))
      )
    )?.phrase;
  };
}

function wordTests(phrase: string): ((found: { word: string; key: string }) => boolean)[] {
  return wordsOf(phrase).map((wanted, i, all) => {
    if (phrase.endsWith("*") && i === all.length - 1) return ({ word }) => word.startsWith(wanted);
    const forms = new Set(queryKeys(wanted));
    return ({ key }) => forms.has(key);
  });
}
