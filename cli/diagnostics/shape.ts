import { isFields } from "../../core/protocol/values.ts";

/** The types found at each path of an answer, such as `chats[].id`. It holds no value. */
export type AnswerShape = Record<string, string[]>;

/** MAX also keys maps by ids and emoji, which are data. */
const FIELD_NAME = /^(_?[a-z][a-zA-Z]{0,30}|[A-Z_]{2,40})$/;

function typeOf(value: unknown): string {
  if (value === null) return "nil";
  if (Array.isArray(value)) return "list";
  if (value instanceof Uint8Array) return "bytes";
  if (typeof value === "object") return "map";
  return typeof value === "bigint" ? "number" : typeof value;
}

export function shapeOf(answer: unknown): AnswerShape {
  const shape = new Map<string, Set<string>>();
  function visit(value: unknown, path: string): void {
    if (path !== "") shape.set(path, (shape.get(path) ?? new Set<string>()).add(typeOf(value)));
    if (Array.isArray(value)) value.forEach((item) => visit(item, `${path}[]`));
    if (!isFields(value)) return;
    for (const [key, item] of Object.entries(value)) {
      visit(item, [path, FIELD_NAME.test(key) ? key : "*"].filter(Boolean).join("."));
    }
  }
  visit(answer, "");
  return Object.fromEntries([...shape].map(([path, types]) => [path, [...types]]));
}

/**
 * Our readers pass over what they cannot use, so a renamed or retyped field would otherwise only make answers poorer.
 * `expected` gives each path's types as `number|string`, with a final `?` where every item may lack the field.
 */
export function differences(shape: AnswerShape, expected: Record<string, string>): string[] {
  return Object.entries(expected).flatMap(([path, declared]) => {
    const types = declared.replace("?", "").split("|");
    const found = shape[path]?.filter((type) => type !== "nil") ?? [];
    const hasParent = shape[path.slice(0, path.lastIndexOf("."))]?.includes("map");
    if (found.length === 0) return hasParent && !declared.endsWith("?") ? [`${path} is missing`] : [];
    const others = found.filter((type) => !types.includes(type));
    return others.length > 0 ? [`${path} is a ${others.join(" or ")}, not a ${types.join(" or ")}`] : [];
  });
}
