/** Decides what a query matches, on the text itself. */
import type { TextRange } from "../codes.ts";
import { isMasked, type Passage } from "./content.ts";
import type { Query, Term } from "./query.ts";
import { findWords, type Word } from "./words.ts";

/** The words that count as a query's word: itself, and unless `asTyped` its other forms. */
export type FormsOf = (word: string, asTyped: boolean) => ReadonlySet<string>;

interface Worded {
  text: string;
  words: Word[];
}

/** Gives each place where one term stands in a text. */
type Finder = (passage: Worded) => TextRange[];

function finderOf({ words: wanted, prefix, separators }: Term, formsOf: FormsOf): Finder {
  const tests = wanted.map((word, place): (folded: string) => boolean => {
    if (prefix && place === wanted.length - 1) return (folded) => folded.startsWith(word);
    const forms = formsOf(word, separators !== undefined);
    return (folded) => forms.has(folded);
  });
  return ({ text, words }) => {
    const isJoined = (at: number, place: number) =>
      !separators || place === 0 || text.slice(endOf(words[at - 1]!), words[at]!.from).trim() === separators[place - 1];
    const ranges: TextRange[] = [];
    for (let start = 0; start + tests.length <= words.length; start++) {
      let place = 0;
      while (place < tests.length && tests[place]!(words[start + place]!.folded) && isJoined(start + place, place)) {
        place++;
      }
      if (place < tests.length) continue;
      const { from } = words[start]!;
      ranges.push({ from, length: endOf(words[start + place - 1]!) - from });
    }
    return ranges;
  };
}

const endOf = ({ from, length }: TextRange) => from + length;

export class Matcher {
  readonly #required: Finder[][];
  readonly #excluded: Finder[];

  constructor({ required, excluded }: Query, formsOf: FormsOf) {
    this.#required = required.map((group) => group.map((term) => finderOf(term, formsOf)));
    this.#excluded = excluded.map((term) => finderOf(term, formsOf));
  }

  /** A masked word matches nothing, so that the answer is the same whatever the code is. */
  matches(texts: readonly Passage[]): boolean {
    const passages = texts.map((passage) => {
      const { text, masked } = passage;
      const unread = (word: Word) => isMasked(passage, word) ? { ...word, folded: "" } : word;
      return { text, words: text === masked ? findWords(text) : findWords(text).map(unread) };
    });
    const occurs = (find: Finder) => passages.some((passage) => find(passage).length > 0);
    return this.#required.every((group) => group.some(occurs)) && !this.#excluded.some(occurs);
  }

  /** Separate ranges, in order. */
  highlights(text: string): TextRange[] {
    const passage = { text, words: findWords(text) };
    const found = this.#required.flat().flatMap((find) => find(passage));
    const ranges: TextRange[] = [];
    for (const range of found.sort((a, b) => a.from - b.from)) {
      const last = ranges.at(-1);
      if (!last || range.from >= endOf(last)) ranges.push(range);
      else last.length = Math.max(last.length, endOf(range) - last.from);
    }
    return ranges;
  }
}
