/** Turns a query into an FTS5 expression. Only quoted tokens of our own making go into it. */
import { tokens } from "./index-format.ts";
import type { FormsOf } from "./matcher.ts";
import type { Query, Term } from "./query.ts";

export interface Lexicon {
  formsOf: FormsOf;
  /** Whether the reader may match this piece of an expression among codes, and some code does match it. */
  inCodes(piece: string): boolean;
}

export interface Filters {
  /** A message must have one token of each group. */
  required: string[][];
  excluded: string[];
}

/** FTS5 has no alternatives inside a phrase, so each combination of forms is a phrase of its own. */
const MOST_COMBINATIONS = 24;

const quoted = (token: string) => `"${token}"`;
const anyOf = (parts: string[]) => `(${parts.join(" OR ")})`;
const allOf = (parts: string[]) => `(${parts.join(" AND ")})`;

export function toExpression(query: Query, filters: Filters, lexicon: Lexicon): string {
  const ofTerm = (term: Term) => inARow(alternatives(term, lexicon));
  const required = [
    ...query.required.map((group) => anyOf(group.map(ofTerm))),
    ...filters.required.map((group) => anyOf(group.map(quoted))),
  ];
  const wanted = required.length > 0 ? allOf(required) : quoted(tokens.any);
  // The index may rule a message out only where it is exact: by a single word, in a message that is not loose.
  const words = query.excluded.filter((term) => term.words.length === 1).map(ofTerm);
  const unwanted = filters.excluded.map(quoted);
  if (words.length > 0) unwanted.push(`(${anyOf(words)} NOT ${quoted(tokens.loose)})`);
  return unwanted.length > 0 ? `${wanted} NOT ${anyOf(unwanted)}` : wanted;
}

/** For each word of a term, the tokens that may stand in its place. */
function alternatives({ words, prefix, separators }: Term, { formsOf, inCodes }: Lexicon): string[][] {
  return words.map((word, place) => {
    const star = prefix && place === words.length - 1 ? "*" : "";
    const forms = star ? [word] : [...formsOf(word, separators !== undefined)];
    const code = quoted(tokens.code(word)) + star;
    return [...forms.map((form) => quoted(form) + star), ...inCodes(code) ? [code] : []];
  });
}

/** Cuts a row of words into phrases with few enough combinations. A prefix is too dear to repeat in several. */
function inARow(places: string[][]): string {
  const runs: string[][] = [];
  for (const place of places) {
    const run = runs.at(-1);
    const most = place[0]!.endsWith("*") ? place.length : MOST_COMBINATIONS;
    if (!run || run.length * place.length > most) runs.push(place);
    else runs[runs.length - 1] = run.flatMap((start) => place.map((token) => `${start} + ${token}`));
  }
  return allOf(runs.map(anyOf));
}
