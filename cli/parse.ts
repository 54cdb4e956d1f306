import { badInput, type MaxError } from "../core/errors.ts";
import { checkValue, fromWords } from "../core/input/check.ts";
import { type Field, kebabCase } from "../core/input/fields.ts";
import { nearestWord } from "../core/text/names.ts";
import { type Entry, GLOBAL_OPTIONS, typedFields } from "./entries.ts";

/** A negative id, a `-word` of a query and a text that begins with a dash are all arguments. */
export function isOption(word: string): boolean {
  return word === "-h" || /^--[a-z][\w-]*(=|$)/i.test(word);
}

export interface Parsed {
  /** The entry's own and added fields, not yet checked. */
  given: Record<string, unknown>;
  globals: Record<string, unknown>;
}

interface Option {
  name: string;
  field: Field;
  global: boolean;
}

/** By their spelling, such as `--dry-run`. An entry's own option hides a global one of the same name. */
export function optionsOf(entry: Entry | undefined): Map<string, Option> {
  const own = entry ? typedFields(entry).filter(([, field]) => !field.positional) : [];
  return new Map([
    ...Object.entries(GLOBAL_OPTIONS).map(([name, field]) => ({ name, field, global: true })),
    ...own.map(([name, field]) => ({ name, field, global: false })),
  ].map((option) => [`--${kebabCase(option.name)}`, option]));
}

function seeHelp(entry: Entry | undefined): string {
  return `See \`${["max", ...entry?.words ?? []].join(" ")} --help\`.`;
}

export function unknownOption(entry: Entry | undefined, spelling: string): MaxError {
  const options = [...optionsOf(entry)];
  const names = options.map(([name]) => name);
  const longer = names.filter((name) => name.startsWith(`${spelling}-`));
  const meant = longer.length === 1 ? longer[0] : nearestWord(spelling, names);
  const own = options.filter(([, { global }]) => !global).map(([name]) => name);
  const takes = own.length > 0 ? `It takes ${own.join(", ")}. ` : "";
  return badInput(`Unknown option ${spelling}.`, meant ? `Did you mean ${meant}?` : takes + seeHelp(entry));
}

/** Reads `--name=value`, `--flag`, `--no-flag`, or `--name` with the first word of `rest`, which it takes. */
function takeOption(entry: Entry, options: Map<string, Option>, word: string, rest: string[]): [Option, string] {
  const [spelling, attached] = word.split(/=(.*)/s) as [string, string?];
  const option = options.get(spelling);
  if (!option) {
    const negated = options.get(word.replace(/^--no-/, "--"));
    if (negated?.field.kind === "flag") return [negated, "false"];
    throw unknownOption(entry, spelling);
  }
  if (option.field.kind === "flag") {
    // Where no argument could be meant, `--block true` is as good as `--block=true`.
    const followed = /^(true|false)$/.test(rest[0] ?? "") && !typedFields(entry).some(([, field]) => field.positional);
    const typed = attached ?? (followed ? rest.shift()! : "true");
    // Checked here, since no action sees `--dry-run=1`, which must not pass for an absent flag.
    return [option, String(checkValue(spelling, option.field, fromWords(option.field, [typed])))];
  }
  const value = attached ?? (isOption(rest[0] ?? "") ? undefined : rest.shift());
  if (value === undefined) throw badInput(`${spelling} needs a value.`, `${option.field.about}.`);
  return [option, value];
}

/** The surplus is not repeated: it may be a phone number, a token or a private text. */
function surplusHint(entry: Entry, surplus: readonly string[], named: readonly string[]): string {
  if (Object.values(entry.declared.input).some(({ source }) => source === "private")) {
    return "That value is asked for, or read from stdin, so that ps cannot show it.";
  }
  if (surplus.some(isShortOption)) return "An option is a whole word after two dashes, such as --json.";
  const fields = typedFields(entry);
  const lacking = fields.find(([name, { required, positional }]) => required && !positional && !named.includes(name));
  if (lacking) return `It needs --${kebabCase(lacking[0])} before that value.`;
  if (fields.some(([, { positional }]) => positional)) return "Put quotes around a text or name of several words.";
  return entry.declared.input.chat ? "Name a chat with --chat." : "It takes only options.";
}

function isShortOption(word: string): boolean {
  return /^-[a-z]/i.test(word);
}

function placeArguments(entry: Entry, words: string[], named: readonly string[]): Record<string, unknown> {
  const given: Record<string, unknown> = {};
  const positionals = typedFields(entry).filter(([, field]) => field.positional);
  for (const [name, field] of positionals) {
    // A name that is the only argument cannot run into another, so it needs no quotes.
    const loneName = positionals.length === 1 && ["chat", "person"].includes(field.kind) && !field.list;
    if (words.length === 0) break;
    if (field.rest || loneName && !words.some(isShortOption)) given[name] = words.splice(0).join(" ");
    else given[name] = fromWords(field, words.splice(0, field.list ? Infinity : 1));
  }
  if (words.length === 0) return given;
  const hint = surplusHint(entry, words, named);
  throw badInput(`\`${entry.words.join(" ")}\` got too many arguments.`, `${hint} ${seeHelp(entry)}`);
}

/** Reads the words that follow a command's name. */
export function parseWords(entry: Entry, words: readonly string[]): Parsed {
  const options = optionsOf(entry);
  const values = new Map<Option, string[]>();
  const positional: string[] = [];
  for (const rest = [...words]; rest.length > 0;) {
    const word = rest.shift()!;
    if (word === "--") positional.push(...rest.splice(0));
    else if (!isOption(word)) positional.push(word);
    else {
      const [option, value] = takeOption(entry, options, word, rest);
      if (values.has(option) && !option.field.list && option.field.kind !== "flag") {
        throw badInput(`--${kebabCase(option.name)} is given twice.`, "It takes one value.");
      }
      values.set(option, [...values.get(option) ?? [], value]);
    }
  }
  const named = [...values.keys()].map(({ name }) => name);
  const parsed: Parsed = { given: placeArguments(entry, positional, named), globals: {} };
  for (const [{ name, field, global }, typed] of values) {
    parsed[global ? "globals" : "given"][name] = fromWords(field, typed);
  }
  return parsed;
}
