/** The query language: words (all must match), "a phrase", OR, -word and prefix*. Any text is a valid query. */
import { badInput } from "../../errors.ts";
import { findWords } from "./words.ts";

/** Words that must stand in a row. */
export interface Term {
  words: string[];
  /** The last word is only the start of one. */
  prefix: boolean;
  /** For a number, link or file name, which is found as typed: the signs between its words. */
  separators?: string[];
}

export interface Query {
  /** Each group must match, by any one of its terms. */
  required: Term[][];
  excluded: Term[];
}

const MOST_CHARACTERS = 1000;
const MOST_WORDS = 64;
const PIECE = /(-?)(?:["«“„”]([^"»”“]*)["»”“]?(\*?)|([^\s"«“„]+))/g;
const DASH_OR_APOSTROPHE = /^[-\u2010-\u2015'’`]$/;
/** A Windows shell passes single quotes on, and phones curl them. */
const SINGLE_QUOTED = /(?<=^|\s|-)['‘‚‹]([^"]*?)['’‘›](?=$|\s|\*)/g;

export function parseQuery(text: string): Query {
  if (text.length > MOST_CHARACTERS || findWords(text).length > MOST_WORDS) {
    throw badInput(
      `A query holds at most ${MOST_WORDS} words and ${MOST_CHARACTERS} characters.`,
      "Search for a few of its rarer words.",
    );
  }
  const query: Query = { required: [], excluded: [] };
  const pieces = [...text.replace(SINGLE_QUOTED, '"$1"').matchAll(PIECE)];
  let previous: "term" | "or" | undefined;
  for (const [place, [piece, minus, phrase, star, bare]] of pieces.entries()) {
    if (piece === "OR" && previous !== undefined && place < pieces.length - 1) {
      previous = "or";
      continue;
    }
    const term = bare === undefined ? toTerm(`${phrase}${star}`, false) : toTerm(bare, true);
    if (term.words.length === 0) continue;
    if (minus) query.excluded.push(term);
    else if (previous === "or") query.required.at(-1)!.push(term);
    else query.required.push([term]);
    previous = minus ? undefined : "term";
  }
  return query;
}

/** A wider query without the terms that end in a prefix. Undefined when there are none. */
export function withoutPrefixes({ required, excluded }: Query): Query | undefined {
  if (![...required.flat(), ...excluded].some(({ prefix }) => prefix)) return undefined;
  return {
    required: required.filter((group) => group.every(({ prefix }) => !prefix)),
    excluded: excluded.filter(({ prefix }) => !prefix),
  };
}

function toTerm(text: string, bare: boolean): Term {
  const found = findWords(text);
  const term: Term = { words: found.map((word) => word.folded), prefix: /\*\)*$/.test(text) };
  const separators = found.slice(1).map((word, place) => {
    const previous = found[place]!;
    return text.slice(previous.from + previous.length, word.from);
  });
  // Dashes and apostrophes are spelling, which people vary. So is a comma, except in a number.
  const spelling = separators.every((sign) =>
    DASH_OR_APOSTROPHE.test(sign) || (/^[,;!?]*$/.test(sign) && !/\d/.test(text))
  );
  return bare && !spelling ? { ...term, separators } : term;
}
