import { parse, parseNumberAndBigInt, stringify } from "lossless-json";

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const ID_FIELD = /_ids?$|^seq$|^marker$/;

function plain(value: unknown, isId: boolean): unknown {
  if (typeof value === "bigint") return isId || !Number.isSafeInteger(Number(value)) ? String(value) : Number(value);
  if (Array.isArray(value)) return value.map((item) => plain(item, isId));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item, ID_FIELD.test(key))]));
}

/** Parses JSON with every integer as a bigint. */
export function parseExactly(text: string): unknown {
  return parse(text, null, parseNumberAndBigInt);
}

/** MAX writes 64-bit integers as bare numbers. Ids, and whatever else a double would round, become strings. */
export function parseAnswer(text: string): unknown {
  try {
    return plain(parseExactly(text), false);
  } catch {
    // Gateways answer in HTML and upload hosts in XML.
    return undefined;
  }
}

/** Writes a bigint as a bare number. */
export function writeJson(value: object): string {
  return stringify(value)!;
}
