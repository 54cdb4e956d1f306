/** What a parameter or a body may look like, as plain data: it gives the help and the check before sending. */

export type Shape =
  | { type: "id" }
  | { type: "integer"; min?: number; max?: number }
  | { type: "number" }
  | { type: "boolean" }
  | { type: "text"; min?: number; max?: number; pattern?: RegExp }
  | { type: "choice"; values: readonly string[] }
  | { type: "list"; of: Shape; min?: number; max?: number; unique?: boolean }
  | { type: "map"; of: Shape }
  | ObjectShape
  /** An object whose `type` field picks its other fields. */
  | { type: "variant"; variants: Record<string, ObjectShape> };

export interface ObjectShape {
  type: "object";
  required: Record<string, Shape>;
  optional: Record<string, Shape>;
}

type Limits<Type> = Omit<Extract<Shape, { type: Type }>, "type" | "of">;

export const id: Shape = { type: "id" };
export const number: Shape = { type: "number" };
export const boolean: Shape = { type: "boolean" };

export const integer = (limits: Limits<"integer"> = {}): Shape => ({ type: "integer", ...limits });
export const text = (limits: Limits<"text"> = {}): Shape => ({ type: "text", ...limits });
export const choice = (...values: readonly string[]): Shape => ({ type: "choice", values });
export const list = (of: Shape, limits: Limits<"list"> = {}): Shape => ({ type: "list", of, ...limits });
export const map = (of: Shape): Shape => ({ type: "map", of });
export const variant = (variants: Record<string, ObjectShape>): Shape => ({ type: "variant", variants });

export function object(required: Record<string, Shape>, optional: Record<string, Shape> = {}): ObjectShape {
  return { type: "object", required, optional };
}

/** One line for help, such as `{message_id, notify?}`. */
export function outline(shape: Shape): string {
  switch (shape.type) {
    case "choice":
      return shape.values.join("|");
    case "list":
      return `[${outline(shape.of)}]`;
    case "variant":
      return `{type: ${Object.keys(shape.variants).join("|")}, …}`;
    case "object": {
      const fields = (group: Record<string, Shape>, mark: string) =>
        Object.entries(group).map(([name, field]) => `${name}${mark}: ${outline(field)}`);
      return `{${[...fields(shape.required, ""), ...fields(shape.optional, "?")].join(", ")}}`;
    }
    default:
      return shape.type;
  }
}
