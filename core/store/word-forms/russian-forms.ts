/** Every form that a Russian word could have, judged by how it ends. Forms that do not exist match nothing. */
import { isFixedWord, withoutReflexive } from "./russian-key.ts";
import { irregularNominals, regularNominals } from "./russian-nominals.ts";
import { verbParadigms } from "./russian-verbs.ts";
import { inflect, type Paradigm } from "./paradigm.ts";

// Built on first use, since storing needs none of them.
let words: Paradigm[] | undefined;
let nominals: Paradigm[] | undefined;
let activeVerbs: Paradigm[] | undefined;
let reflexiveVerbs: Paradigm[] | undefined;

export function russianForms(word: string): string[] {
  const listed = inflect(word, words ??= irregularNominals());
  if (listed.length > 0 || isFixedWord(word)) return listed;

  const plain = withoutReflexive(word);
  const verbs = plain === word
    ? inflect(word, activeVerbs ??= verbParadigms("active"))
    : inflect(plain, reflexiveVerbs ??= verbParadigms("reflexive")).map(reflexive);
  return [...verbs, ...inflect(word, nominals ??= regularNominals())].filter((form) => !isFixedWord(form));
}

function reflexive(form: string): string {
  return /[аеиоуыюя]$/.test(form) && !/[шщ](?:ая|ее|ие|его|ему|ими|ую)$/.test(form) ? `${form}сь` : `${form}ся`;
}
