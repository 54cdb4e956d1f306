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

export class Matcher {
  readonly #query: Query;
  readonly #formsOf: FormsOf;

  constructor(query: Query, formsOf: FormsOf) {
    this.#query = query;
    this.#formsOf = formsOf;
  }

  /** A masked word matches nothing, so that the answer is the same whatever the code is. */
  matches(texts: readonly Passage[]): boolean {
    const passages = texts.map((passage) => {
      const words = findWords(passage.text);
      for (const word of words) if (isMasked(passage, word)) word.folded = "";
      return { text: passage.text, words };
    });
    const occurs = (term: Term) => passages.some((passage) => this.#find(term, passage).length > 0);
    return this.#query.required.every((group) => group.some(occurs)) && !this.#query.excluded.some(occurs);
  }

  /** Separate ranges, in order. */
  highlights(text: string): TextRange[] {
    const passage = { text, words: findWords(text) };
    const found = this.#query.required.flat().flatMap((term) => this.#find(term, passage));
    const ranges: TextRange[] = [];
    for (const range of found.sort((a, b) => a.from - b.from)) {
      const last = ranges.at(-1);
      if (!last || range.from >= last.from + last.length) ranges.push(range);
      else last.length = Math.max(last.length, range.from + range.length - last.from);
    }
    return ranges;
  }

  #find(term: Term, { text, words }: Worded): TextRange[] {
    const count = term.words.length;
    const ranges: TextRange[] = [];
    for (let start = 0; start + count <= words.length; start++) {
      const fits = term.words.every((wanted, place) => {
        const word = words[start + place]!;
        if (place > 0 && term.separators) {
          const previous = words[start + place - 1]!;
          if (text.slice(previous.from + previous.length, word.from).trim() !== term.separators[place - 1]) {
            return false;
          }
        }
        if (term.prefix && place === count - 1) return word.folded.startsWith(wanted);
        return this.#formsOf(wanted, term.separators !== undefined).has(word.folded);
      });
      if (!fits) continue;
      const { from } = words[start]!;
      const last = words[start + count - 1]!;
      ranges.push({ from, length: last.from + last.length - from });
    }
    return ranges;
  }
}
