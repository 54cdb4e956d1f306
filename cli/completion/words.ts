import { MaxError } from "../../core/errors.ts";
import type { Field } from "../../core/input/fields.ts";
import { DEMO_PROFILE } from "../../core/profile/name.ts";
import { Profile } from "../../core/profile/profile.ts";
import { readSettingsFile } from "../../core/profile/settings.ts";
import { cleanLine } from "../../core/text/clean.ts";
import { type Entry, typedFields } from "../entries.ts";
import { isOption, optionsOf } from "../parse.ts";
import { route } from "../route.ts";
import { commandWords } from "../suites.ts";
import type { Output } from "../terminal/output.ts";

export type Offer = [value: string, hint?: string];

type NamedField = { name: string; field: Field };

const FILES: Offer = [":files"];
/** A path that `max` writes is declared as text, since a file field is opened for reading. */
const PATHS = ["output", "socket", "file", "path", "folder"];

const startingWith = (typed: string, offers: Offer[]) => offers.filter(([value]) => value.startsWith(typed));

function nextWords(entries: readonly Entry[], depth: number): Offer[] {
  return [...new Set(entries.flatMap(({ words }) => words[depth] ?? []))].map((word) => [
    word,
    entries.find(({ words }) => words[depth] === word && words.length === depth + 1)?.declared.summary,
  ]);
}

/** The field that the next word would fill, and whether an option is waiting for it. */
function nextField(entry: Entry, typed: readonly string[]): { next?: NamedField; awaited: boolean } {
  const options = optionsOf(entry);
  let count = 0;
  let awaited: NamedField | undefined;
  for (const word of typed) {
    if (!awaited && !isOption(word) && word !== "--") count++;
    awaited = options.get(word)?.field.kind === "flag" ? undefined : options.get(word);
  }
  const positional = typedFields(entry).map(([name, field]) => ({ name, field })).filter(({ field }) =>
    field.positional
  );
  return { next: awaited ?? positional.find(({ field }, index) => field.list || index === count), awaited: !!awaited };
}

async function valuesOf(
  entry: Entry,
  profile: string | undefined,
  next: NamedField | undefined,
  typed: string,
): Promise<Offer[]> {
  if (!next) return [];
  const { name, field } = next;
  if (field.choices) return startingWith(typed, field.choices.map((choice) => [choice]));
  if (field.kind === "file" || PATHS.includes(name)) return [FILES];
  if (field.kind !== "chat" && field.kind !== "person") return [];
  return (await import("./ids.ts")).idOffers({ name: profile, kind: entry.suite.kind }, field.kind, typed);
}

function profileOffers(): Offer[] {
  const names = Object.keys(readSettingsFile(new Profile().settingsPath).profiles ?? {});
  return [[DEMO_PROFILE, "Try any command on a made-up account"], ...names.map((name): Offer => [name, "A profile"])];
}

async function offersFor(typed: string[], current: string): Promise<Offer[]> {
  const first = typed.findIndex((word, index) => !isOption(word) && typed[index - 1] !== "--timeout");
  const profile = first < 0 || commandWords().includes(typed[first]!) ? undefined : typed.splice(first, 1)[0];
  const { entry, words, below, rest } = await route(typed);
  const options = optionsOf(entry);
  const [, option, value] = /^(--[^=]+)=(.*)$/s.exec(current) ?? [];
  if (entry && option) {
    const offers = await valuesOf(entry, profile, options.get(option), value!);
    return offers.map((offer) => offer === FILES ? offer : [`${option}=${offer[0]}`, offer[1]]);
  }
  const named = () => startingWith(current, [...options].map(([name, { field }]) => [name, field.about]));
  if (current.startsWith("--") || current === "-") return named();
  const commands = entry && rest.some((word) => !isOption(word)) ? [] : nextWords(below, words.length);
  if (words.length === 0) commands.push(["bot", "Work a bot over the official Bot API"]);
  if (first < 0) commands.push(...profileOffers());
  if (!entry) return startingWith(current, commands);
  const { next, awaited } = nextField(entry, rest);
  const values = await valuesOf(entry, profile, next, current);
  if (awaited) return values;
  return !next && commands.length === 0 ? named() : [...values, ...startingWith(current, commands)];
}

export async function printOffers(out: Output): Promise<0> {
  const typed = (process.env.MAX_WORDS ?? "").split("\x1f");
  const current = typed.pop()!;
  const offers = await offersFor(typed, current).catch((error) => {
    // A half-typed line is often wrong, and Tab is no place to say so.
    if (error instanceof MaxError) return [];
    throw error;
  });
  out.printVerbatim(offers.map(([value, hint]) => `${value}${hint ? `\t${cleanLine(hint)}` : ""}\n`).join(""));
  return 0;
}
