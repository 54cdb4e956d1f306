/** MAX omits empty fields, sends null for some and adds new ones, so each field is read on its own. */
import { changedAnswer } from "../api/failures.ts";
import { isObject, type JsonObject } from "../api/json.ts";

export const textOf = (value: unknown): string | undefined => typeof value === "string" && value ? value : undefined;
export const numberOf = (value: unknown): number | undefined => typeof value === "number" ? value : undefined;
/** Unix milliseconds that a date can hold. */
export const timeOf = (value: unknown): number | undefined =>
  typeof value === "number" && value >= 0 && value < 2 ** 47 ? value : undefined;
export const objectOf = (value: unknown): JsonObject => isObject(value) ? value : {};
export const objectsOf = (value: unknown): JsonObject[] => Array.isArray(value) ? value.filter(isObject) : [];

/** A field without which the answer means nothing. */
export function needed<Value>(value: Value | undefined, what: string): Value {
  if (value === undefined) throw changedAnswer(`${what} is missing`);
  return value;
}

export function neededList(answer: JsonObject, field: string): JsonObject[] {
  const items = answer[field];
  return needed(Array.isArray(items) ? items : undefined, `the list of ${field}`).map(objectOf);
}

/** Drops the undefined fields, which a record must leave out. */
export function compact<Record extends object>(record: Record): Record {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as Record;
}
