/** Writes MessagePack as the web client does. */
import { Encoder, ExtData } from "@msgpack/msgpack";
import { badInput } from "../errors.ts";
import { WRAPPED_INTEGER } from "./unpack.ts";
import { type Fields, isFields } from "./values.ts";

const encoder = new Encoder({ useBigInt64: true, ignoreUndefined: true });

export function pack(payload: Fields): Uint8Array {
  return encoder.encode(prepared(payload));
}

/** An id as a bare integer. A malformed one is refused here, since MAX would close the shared socket over it. */
export function bareId(id: string): bigint {
  const integer = /^-?\d{1,19}$/.test(id) ? BigInt(id) : undefined;
  if (integer !== undefined && BigInt.asIntN(64, integer) === integer) return integer;
  throw badInput("An id must be a whole number of at most 64 bits.", "Copy the id from a list that `max` printed.");
}

/** An id inside extension 1, always in the nine-byte form. */
export function wrappedId(id: string): ExtData {
  return new ExtData(WRAPPED_INTEGER, encoder.encode(bareId(id)));
}

/** Left alone, the encoder would send a wide number as a float and half a surrogate pair as broken UTF-8. */
function prepared(value: unknown): unknown {
  if (typeof value === "string") return value.toWellFormed();
  if (typeof value === "number") {
    return Number.isSafeInteger(value) && (value >= 2 ** 32 || value < -(2 ** 31)) ? BigInt(value) : value;
  }
  if (Array.isArray(value)) return value.map(prepared);
  if (!isFields(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, prepared(field)]));
}
