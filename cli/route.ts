import { badInput } from "../core/errors.ts";
import { DEMO_PROFILE } from "../core/profile/name.ts";
import { nearestWord } from "../core/text/names.ts";
import { entriesOf, type Entry, isListed } from "./entries.ts";
import { isOption, optionsOf, unknownOption } from "./parse.ts";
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

/** `before` is what was understood, and `below` what could have followed it, each as its words. */
async function unknownCommand(typed: string, before: readonly (string | undefined)[], below: readonly string[][]) {
  const { GUESSES, OTHER_VERBS } = await import("./topics.ts");
  const deeper = below.filter((words) => words[1] === typed).map((words) => words.slice(0, 2).join(" "));
  const near = nearestWord(OTHER_VERBS.get(typed) ?? typed, below.map(([word]) => word!));
  const guess = below.some(([word]) => word === "session") && GUESSES.get(typed);
  const meant = guess ? [guess] : deeper.length > 0 ? [...new Set(deeper)] : near ? [near] : [];
  const path = (words: string) => `\`${["max", ...before, words].filter(Boolean).join(" ")}\``;
  return badInput(
    `There is no command ${path(typed.slice(0, 40))}.`,
    meant.length > 0 ? `Did you mean ${meant.slice(0, 3).map(path).join(" or ")}?` : `See ${path("--help")}.`,
  );
}

function wordsAfter(entries: readonly Entry[], depth: number): string[][] {
  return entries.filter(isListed).map(({ words }) => words.slice(depth));
}

/** Before the command is known, an option's value cannot be told from a profile's name. */
function checkEarlyOptions(entry: Entry | undefined, words: readonly string[]): void {
  for (const word of words.filter((one) => /^--(?!help$|version$|timeout$)/.test(one))) {
    const [spelling] = word.split("=") as [string];
    const option = optionsOf(entry).get(spelling);
    if (!entry && !option) throw unknownOption(entry, spelling);
    if (option && option.field.kind !== "flag" && word === spelling) {
      throw badInput(`${spelling} stands before the command.`, "Put it, with its value, after the command.");
    }
  }
}

/** Finds the profile and the command in `max [profile] <resource> <action> …`. Flags may stand before either. */
export async function route(argv: readonly string[]): Promise<Route> {
  const queue = [...argv];
  const options: string[] = [];
  const peek = () => {
    while (isOption(queue[0] ?? "")) options.push(...queue.splice(0, queue[0] === "--timeout" ? 2 : 1));
    return queue[0];
  };
  const known = commandWords();
  const profile = peek() === undefined || known.includes(peek()!) ? undefined : queue.shift();
  const second = peek();
  const isDemo = profile?.toLowerCase() === DEMO_PROFILE;
  // A first word with no command after it is a slip, not a new profile. So is `bot` with its letters swapped.
  const isSlip = second === undefined ? !isDemo : !known.includes(second) || /^(bto|obt)$/.test(profile ?? "");
  if (profile !== undefined && isSlip) {
    const all = [...wordsAfter(entriesOf(ACCOUNT_SUITE), 0), ["bot"]];
    const isProfile = isDemo || !nearestWord(profile, known) && !all.flat().includes(profile) &&
        second !== undefined && (nearestWord(second, known) || all.flat().includes(second));
    throw await (isProfile ? unknownCommand(second!, [profile], all) : unknownCommand(profile, [], all));
  }
  if (second === "help") options.unshift(`--${queue.shift()}`);
  let below = entriesOf(peek() === "bot" ? await botSuite() : ACCOUNT_SUITE);
  const words: string[] = [];
  const exact = () => below.find((entry) => entry.words.length === words.length);
  // After a command that has others below it and takes no argument, a word can only be meant as one of those.
  const isArgument = (word: string) => {
    const fields = Object.values(exact()?.declared.input ?? {});
    return exact() && (below.length === 1 || word.startsWith("-") || fields.some(({ positional }) => positional));
  };
  for (;;) {
    // Once a command is named, an option's value must not be taken for a further word.
    const next = exact() ? queue[0] : peek();
    const deeper = below.filter((entry) => next !== undefined && entry.words[words.length] === next);
    if (deeper.length > 0) {
      below = deeper;
      words.push(queue.shift()!);
      continue;
    }
    if (next === undefined || isArgument(next)) break;
    if (next !== "help") {
      throw await unknownCommand(next, [profile, ...words], wordsAfter(below, words.length).filter(([word]) => word));
    }
    options.unshift(`--${queue.shift()}`);
  }
  checkEarlyOptions(exact(), options);
  return { profile, words, entry: exact(), below: below.filter(isListed), rest: [...options, ...queue] };
}
