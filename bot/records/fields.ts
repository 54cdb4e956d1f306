/** MAX omits empty fields, sends null for some and adds new ones, so each field is read on its own. */
import { changedAnswer } from "../api/failures.ts";
import { isObject, type JsonObject } from "../api/json.ts";

export const textOf = (value: unknown): string | undefined => typeof value === "string" && value ? value : undefined;
export const objectOf = (value: unknown): JsonObject => isObject(value) ? value : {};
export const objectsOf = (value: unknown): JsonObject[] => Array.isArray(value) ? value.filter(isObject) : [];

/** A field without which the answer means nothing. */
export function needed<Value>(value: Value | undefined, what: string): Value {
  if (value === undefined) throw changedAnswer(`${what} is missing`);
  return value;
}

/**
 * The list that an answer is about. MAX may leave an empty one out, but where something unknown stands in its place the
 * shape has changed, and that must not pass for "nothing there".
 */
export function mainList(answer: JsonObject, field: string): JsonObject[] {
  const mayBeEmpty = field in answer || Object.keys(answer).every((other) => other === "marker");
  const items = answer[field] ?? (mayBeEmpty ? [] : undefined);
  return needed(Array.isArray(items) ? items : undefined, `the list of ${field}`).map(objectOf);
}
