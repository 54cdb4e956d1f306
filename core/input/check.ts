import { badInput } from "../errors.ts";
import { nearestWord } from "../text/names.ts";
import { parseDuration, parseTime } from "../text/time.ts";
import type { Field, InputOf, Shape } from "./fields.ts";

/** Far above any text that an action takes, and low enough to refuse a runaway input at once. */
export const MAX_TEXT_LENGTH = 1_000_000;

/** The hint when there is nothing more useful to say. */
export const TRY_AGAIN = "Correct it and try again.";

/** Says what a field takes, to finish the sentence "… must be". */
function expected(field: Field): string {
  const { min, max, choices = [] } = field;
  switch (field.kind) {
    case "flag":
      return "true or false";
    case "choice":
      return `one of ${choices.join(", ")}`;
    case "integer":
      return `a whole number${min === undefined ? "" : ` from ${min}`}${max === undefined ? "" : ` up to ${max}`}`;
    case "time":
      return "a time such as 2026-12-31T14:30, 31.12.2026 14:30, today, yesterday or 2h";
    case "duration":
      return "a length of time such as 500ms, 30s, 5m or 2h";
    case "id":
      return "an id: a string of Latin letters and digits";
    case "file":
      return "a file that the caller has opened";
    case "json":
      return "a JSON value";
    case "text":
      return `a string of at most ${MAX_TEXT_LENGTH} characters`;
    default:
      return `the id or name of a ${field.kind}`;
  }
}

function askFor({ about }: Field): string {
  return `Give it: ${about.replace(/^[A-Z](?![A-Z])/, (letter) => letter.toLowerCase())}.`;
}

/** The checked value, or undefined when it does not fit. */
function fit(field: Field, value: unknown): unknown {
  const text = typeof value === "string" && value.length <= MAX_TEXT_LENGTH ? value : undefined;
  // Models and scripts often give a short id as a number; one past 2^53 has been rounded already.
  const reference = Number.isSafeInteger(value) ? String(value) : text?.trim() || undefined;
  switch (field.kind) {
    case "text":
      return text;
    case "chat":
    case "person":
      return reference;
    case "id":
      return reference !== undefined && /^[\w.:-]{1,128}$/.test(reference) ? reference : undefined;
    case "choice":
      return field.choices?.find((choice) => choice.toLowerCase() === text?.toLowerCase());
    case "integer": {
      const { min = -Infinity, max = Infinity } = field;
      return typeof value === "number" && Number.isSafeInteger(value) && value >= min && value <= max
        ? value
        : undefined;
    }
    case "flag":
      return typeof value === "boolean" ? value : undefined;
    case "time":
      return text === undefined ? undefined : parseTime(text, field);
    case "duration":
      return text === undefined ? undefined : parseDuration(text);
    case "file":
      // JSON cannot carry a function, so no request can pass for an opened file.
      return typeof (value as { stream?: unknown } | null)?.stream === "function" ? value : undefined;
    case "json":
      return value;
  }
}

/** Errors name the field and never repeat its value, which may be a phone number or a private text. */
export function checkValue(label: string, field: Field, value: unknown): unknown {
  const checkOne = (item: unknown) => {
    const checked = fit(field, item);
    if (checked !== undefined) return checked;
    const meant = typeof item === "string" && item.length < 40 && nearestWord(item, field.choices ?? []);
    throw badInput(
      `${label} must be ${field.list ? "a list, each item " : ""}${expected(field)}.`,
      meant ? `Did you mean ${meant}?` : TRY_AGAIN,
    );
  };
  if (!field.list) return checkOne(value);
  if (!Array.isArray(value)) throw badInput(`${label} must be a list.`, `Each item is ${expected(field)}.`);
  if (value.length > (field.maxItems ?? Infinity)) {
    throw badInput(`${label} takes at most ${field.maxItems} items.`, "Do it in several smaller calls.");
  }
  if (field.required && value.length === 0) throw badInput(`${label} is empty.`, askFor(field));
  return value.map(checkOne);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Refuses anything but an object whose names are all in `shape`. */
export function checkNames(
  shape: Shape,
  given: unknown,
  label = (name: string) => name,
): asserts given is Record<string, unknown> {
  const takes = () => `It takes: ${Object.keys(shape).map(label).join(", ") || "nothing"}.`;
  if (!isObject(given)) throw badInput("The parameters must be an object.", takes());
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(shape, name));
  if (unknown !== undefined) throw badInput(`Unknown parameter "${unknown.slice(0, 60)}".`, takes());
}

/** Accepts only the declared fields, in their declared kinds. `label` names a field the way its caller spells it. */
export function checkInput<S extends Shape>(shape: S, given: unknown, label = (name: string) => name): InputOf<S> {
  checkNames(shape, given, label);
  const input: Record<string, unknown> = {};
  for (const [name, field] of Object.entries(shape)) {
    const value = given[name];
    if (value !== undefined && value !== null) input[name] = checkValue(label(name), field, value);
    else if (field.required) throw badInput(`${label(name)} is missing.`, askFor(field));
  }
  return input as InputOf<S>;
}

const FLAG_WORDS = new Map([["true", true], ["on", true], ["yes", true], ["false", false], ["off", false], [
  "no",
  false,
]]);

/** Turns typed words into the values that `checkValue` takes. What does not fit stays text, for it to refuse. */
export function fromWords(field: Field, words: string[]): unknown {
  const commaSeparated = field.list && ["choice", "integer", "id"].includes(field.kind);
  const items = commaSeparated ? words.flatMap((word) => word.split(/[,\s]+/)).filter(Boolean) : words;
  const values = items.map((word) => {
    if (field.kind === "integer" && /^-?\d+$/.test(word)) return Number(word);
    return field.kind === "flag" ? FLAG_WORDS.get(word.toLowerCase()) ?? word : word;
  });
  return field.list ? values : values.at(-1);
}
