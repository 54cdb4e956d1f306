/** Readers of single fields. Any field may be missing, so an `as…` reader gives `undefined` for what it cannot use. */
import { MaxError } from "../errors.ts";

/** A MessagePack map. */
export type Fields = Readonly<Record<string, unknown>>;

export function unreadable(cause: string): MaxError {
  return new MaxError("invalid_response", `MAX's answer cannot be read: ${cause}.`, {
    hint: "MAX may have changed its protocol. Update max, and run `max doctor --online` to see what differs.",
  });
}

export function required<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw unreadable(`${what} is missing or of the wrong type`);
  return value;
}

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

export function asFields(value: unknown): Fields | undefined {
  return isFields(value) ? value : undefined;
}

export function asString(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function asNumber(value: unknown): number | undefined {
  return Number.isFinite(value) ? value as number : undefined;
}

/** Unix milliseconds within what a `Date` can show. */
export function asTime(value: unknown): number | undefined {
  return Number.isInteger(value) && Math.abs(value as number) < 2 ** 47 ? value as number : undefined;
}

/** A float beyond 2^53 has already lost its last digits, and is no id. */
export function asId(value: unknown): string | undefined {
  if (typeof value === "bigint" || Number.isSafeInteger(value)) return String(value);
  return typeof value === "string" && /^-?\d{1,19}$/.test(value) ? value : undefined;
}

/** The items that `read` can use. */
export function asList<T>(value: unknown, read: (item: unknown) => T | undefined): T[] | undefined {
  return Array.isArray(value) ? value.map(read).filter((item) => item !== undefined) : undefined;
}

/** A list that may be absent and may hold nils, but is never anything else. */
export function optionalList(value: unknown, what: string): unknown[] {
  if (value === undefined || value === null) return [];
  if (!Array.isArray(value)) throw unreadable(`${what} is not a list`);
  return value.includes(null) ? value.filter((item) => item !== null) : value;
}

/** Fields that come beside a list and hold no items. */
const LIST_COMPANIONS = new Set(["marker", "total", "chatId", "folderSync", "foldersOrder"]);

/**
 * The field that an answer is about. MAX leaves an empty one out, but where something unknown stands in its place the
 * shape has changed, and that must not pass for "nothing there".
 */
export function mainField(answer: Fields, key: string): unknown {
  if (key in answer || Object.keys(answer).every((other) => LIST_COMPANIONS.has(other))) return answer[key];
  throw unreadable(`\`${key}\` is missing`);
}

export function mainList(answer: Fields, key: string): unknown[] {
  return optionalList(mainField(answer, key), `\`${key}\``);
}

/** Drops the fields that were not sent, so that spreading a record over an older one erases nothing. */
export function present<T extends object>(record: T): T {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as T;
}
