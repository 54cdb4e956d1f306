import { badInput } from "../../core/errors.ts";
import { isObject, type JsonObject } from "./json.ts";
import { type ObjectShape, outline, type Shape } from "./shapes.ts";

/** Names the place and the rule. The value stays out, since it can be a text or a secret. */
function misfit(path: string, problem: string, hint = "Correct it and run the command again."): never {
  throw badInput(`${path} ${problem}.`, hint);
}

function checkRange(size: number, { min, max }: { min?: number; max?: number }, path: string, unit: string): void {
  if (min !== undefined && size < min) misfit(path, `must be at least ${min}${unit}`);
  if (max !== undefined && size > max) misfit(path, `must be at most ${max}${unit}`);
}

function wholeNumber(value: unknown, path: string): bigint {
  const whole = typeof value === "bigint" || Number.isSafeInteger(value) ||
    (typeof value === "string" && /^-?\d{1,19}$/.test(value));
  const exact = whole ? BigInt(value as string) : undefined;
  return exact !== undefined && BigInt.asIntN(64, exact) === exact ? exact : misfit(path, "must be a 64-bit integer");
}

function conformObject(value: JsonObject, shape: ObjectShape, path: string): JsonObject {
  const { required, optional } = shape;
  const hint = `The shape is ${outline(shape)}.`;
  const result: JsonObject = {};
  for (const [name, item] of Object.entries(value)) {
    const fields = Object.hasOwn(required, name) ? required : optional;
    if (!Object.hasOwn(fields, name)) misfit(path, `has an unknown field ${JSON.stringify(name)}`, hint);
    // To MAX, a null field and an absent one are the same.
    if (item !== undefined && item !== null) result[name] = conform(item, fields[name]!, `${path}.${name}`);
  }
  const missing = Object.keys(required).find((name) => result[name] === undefined);
  return missing === undefined ? result : misfit(`${path}.${missing}`, "is required", hint);
}

/** Checks a value and returns its wire form, in which each integer is a bigint. An id may be given as a string. */
export function conform(value: unknown, shape: Shape, path: string): unknown {
  switch (shape.type) {
    case "id":
      return wholeNumber(value, path);
    case "integer": {
      const whole = wholeNumber(value, path);
      checkRange(Number(whole), shape, path, "");
      return whole;
    }
    case "number":
      return typeof value === "bigint" || Number.isFinite(value) ? value : misfit(path, "must be a number");
    case "boolean":
      return typeof value === "boolean" ? value : misfit(path, "must be true or false");
    case "text":
      if (typeof value !== "string") misfit(path, "must be a string");
      checkRange([...value].length, shape, path, " characters long");
      return shape.pattern?.test(value) === false ? misfit(path, `must match ${shape.pattern.source}`) : value;
    case "choice":
      return shape.values.includes(value as string) ? value : misfit(path, `must be one of ${shape.values.join(", ")}`);
    case "list": {
      if (!Array.isArray(value)) misfit(path, "must be a list");
      checkRange(value.length, shape, path, " items long");
      const items = value.map((item, index) => conform(item, shape.of, `${path}[${index}]`));
      return shape.unique ? [...new Set(items)] : items;
    }
  }
  if (!isObject(value)) misfit(path, "must be an object");
  switch (shape.type) {
    case "map":
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [key, conform(item, shape.of, `${path}.*`)]),
      );
    case "object":
      return conformObject(value, shape, path);
    case "variant": {
      const { type, ...fields } = value;
      conform(type, { type: "choice", values: Object.keys(shape.variants) }, `${path}.type`);
      return { type, ...conformObject(fields, shape.variants[type as string]!, path) };
    }
  }
}
