/** Checks of a request's wire types. Each gives the plain value or throws a violation that names the field. */
import { demand } from "../refusal.ts";
import { type Wire, Wrapped } from "./read.ts";

// An intersection, since TypeScript infers too late from a generic call that returns a plain function type.
export type Check<T> = ((value: Wire | undefined, path: string) => T) & { readonly gives?: T };
export type Fields = Record<string, Check<unknown>>;
export type Checked<F extends Fields> = { [K in keyof F]: ReturnType<F[K]> };

function expect(condition: boolean, value: Wire | undefined, path: string, wanted: string): asserts condition {
  demand(value !== undefined, `Field requirement failed: ${path}`);
  demand(condition, `${path} must be ${wanted}`);
}

export const str: Check<string> = (value, path) => {
  expect(typeof value === "string", value, path, "a string");
  return value;
};

export const bool: Check<boolean> = (value, path) => {
  expect(typeof value === "boolean", value, path, "a boolean");
  return value;
};

export const bin: Check<Uint8Array> = (value, path) => {
  expect(value instanceof Uint8Array, value, path, "binary");
  return value;
};

export const int: Check<number> = (value, path) => {
  expect(typeof value === "bigint", value, path, "a bare integer");
  return Number(value);
};

/** MAX takes an id wrapped or bare, but never as a float or a string. */
export const id: Check<string> = (value, path) => {
  const inner = value instanceof Wrapped ? value.value : value;
  expect(typeof inner === "bigint", value, path, "an integer id");
  return String(inner);
};

export function between(least: number, most: number): Check<number> {
  return (value, path) => {
    const number = int(value, path);
    expect(number >= least && number <= most, value, path, `from ${least} to ${most}`);
    return number;
  };
}

export const unsigned = between(0, Number.MAX_SAFE_INTEGER);

export function matching(pattern: RegExp): Check<string> {
  return (value, path) => {
    expect(pattern.test(str(value, path)), value, path, `like ${pattern}`);
    return str(value, path);
  };
}

export function oneOf<const T extends string | number | boolean>(...allowed: T[]): Check<T> {
  return (value, path) => {
    const match = allowed.find((item) => (typeof item === "number" ? BigInt(item) : item) === value);
    expect(match !== undefined, value, path, allowed.join(" or "));
    return match;
  };
}

export function optional<T>(check: Check<T>): Check<T | undefined> {
  return (value, path) => value === undefined ? undefined : check(value, path);
}

export function nullable<T>(check: Check<T>): Check<T | null> {
  return (value, path) => value === null ? null : check(value, path);
}

export function list<T>(check: Check<T>, least = 0, most = Infinity): Check<T[]> {
  return (value, path) => {
    expect(Array.isArray(value), value, path, "an array");
    expect(value.length >= least && value.length <= most, value, path, `of ${least} to ${most} items`);
    return value.map((item, index) => check(item, `${path}[${index}]`));
  };
}

export function record<T>(key: Check<string>, check: Check<T>): Check<Record<string, T>> {
  return (value, path) => {
    expect(value instanceof Map, value, path, "a map");
    return Object.fromEntries([...value].map(([name, item]) => [key(name, `a key of ${path}`), check(item, path)]));
  };
}

/** A map with these fields and no others. The result keeps the order in which they were sent. */
export function shape<F extends Fields>(fields: F): Check<Checked<F>> {
  return (value, path) => {
    expect(value instanceof Map, value, path, "a map");
    const result: Record<string, unknown> = {};
    for (const name of new Set([...value.keys(), ...Object.keys(fields)])) {
      const inner = path ? `${path}.${name}` : name;
      demand(Object.hasOwn(fields, name), `Unknown field: ${inner}`);
      const checked = fields[name]!(value.get(name), inner);
      if (checked !== undefined) result[name] = checked;
    }
    return result as Checked<F>;
  };
}

/** A map whose shape is chosen by the string under `tag`. */
export function tagged<V extends Fields>(tag: string, variants: V): Check<ReturnType<V[keyof V]>> {
  return (value, path) => {
    expect(value instanceof Map, value, path, "a map");
    const name = oneOf(...Object.keys(variants))(value.get(tag), `${path}.${tag}`);
    return variants[name]!(value, path) as ReturnType<V[keyof V]>;
  };
}
