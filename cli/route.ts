import { badInput } from "../core/errors.ts";
import { DEMO_PROFILE } from "../core/profile/name.ts";
import { nearestWord } from "../core/text/names.ts";
import { entriesOf, type Entry, isListed } from "./entries.ts";
import { isOption } from "./parse.ts";
import { ACCOUNT_SUITE, botSuite, commandWords } from "./suites.ts";

export interface Route {
  profile?: string;
  /** The command words that were typed. */
  words: string[];
  /** Absent when the words name a group, or nothing. */
  entry?: Entry;
  /** The listed entries that begin with the words. */
  below: Entry[];
  rest: string[];
}

export function unknownCommand(typed: string, known: readonly string[], before: readonly string[] = []) {
  const meant = nearestWord(typed, known);
  const path = (word: string) => ["max", ...before, word].join(" ");
  return badInput(
    `There is no command \`${path(typed.slice(0, 40))}\`.`,
    meant ? `Did you mean \`${path(meant)}\`?` : `See \`${path("--help")}\`.`,
  );
}

/** Finds the profile and the command in `max [profile] <resource> <action> …`. Options may stand before either. */
export async function route(argv: readonly string[]): Promise<Route> {
  const queue = [...argv];
  const options: string[] = [];
  const peek = () => {
    while (isOption(queue[0] ?? "")) options.push(...queue.splice(0, queue[0] === "--timeout" ? 2 : 1));
    return queue[0];
  };
  const known = commandWords();
  const profile = peek() === undefined || known.includes(peek()!) ? undefined : queue.shift();
  const named = known.includes(peek() ?? "");
  // A first word with no command after it is a slip, not a new profile.
  if (profile !== undefined && !named && !(profile.toLowerCase() === DEMO_PROFILE && peek() === undefined)) {
    const second = peek();
    const slip = second === undefined || nearestWord(profile, known) || !nearestWord(second, known);
    throw slip && profile !== DEMO_PROFILE ? unknownCommand(profile, known) : unknownCommand(second!, known, [profile]);
  }
  if (peek() === "help") options.push(`--${queue.shift()}`);
  let below = entriesOf(peek() === "bot" ? await botSuite() : ACCOUNT_SUITE);
  const words: string[] = [];
  const exact = () => below.find((entry) => entry.words.length === words.length);
  for (;;) {
    // Once a command is named, an option's value must not be taken for a further word.
    const next = exact() ? queue[0] : peek();
    const deeper = below.filter((entry) => next !== undefined && entry.words[words.length] === next);
    if (deeper.length > 0) {
 below = deeper;
 words.push(queue.shift()!);
 }
    else if (next === undefined || exact()) break;
    else throw unknownCommand(next, below.filter(isListed).map((entry) => entry.words[words.length]!), words);
  }
  return { profile, words, entry: exact(), below: below.filter(isListed), rest: [...options, ...queue] };
}
