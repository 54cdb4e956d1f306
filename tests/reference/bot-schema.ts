/** MAX's OpenAPI schema, patched up to date, and validators made from it. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { parse } from "yaml";

export interface Schema {
  $ref?: string;
  type?: string;
  format?: string;
  nullable?: boolean;
  enum?: string[];
  allOf?: Schema[];
  items?: Schema;
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema;
  discriminator?: { propertyName: string; mapping: Record<string, string> };
  pattern?: string;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
}

type Content = { $ref?: string; content: Record<string, { schema: Schema }> };

interface PathItem {
  operationId: string;
  parameters?: { name: string; in: string; required?: boolean; schema: Schema }[];
  requestBody?: Content;
  responses: Record<string, Content>;
}

export const botReference = (...path: string[]) => join(process.env.MAX_REFERENCE_DIR!, "bot-api", ...path);

function mergePatch(target: unknown, patch: unknown): unknown {
  if (typeof patch !== "object" || patch === null || Array.isArray(patch)) return patch;
  const result: Record<string, unknown> = { ...target as object };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = mergePatch(result[key], value);
  }
  return result;
}

const document = mergePatch(
  parse(readFileSync(botReference("openapi.yaml"), "utf8")),
  JSON.parse(readFileSync(botReference("openapi-0.0.33.merge-patch.json"), "utf8")),
) as { paths: Record<string, Record<string, PathItem>> };

function follow<Target>(reference: string): Target {
  return reference.split("/").slice(1).reduce(
    (node: unknown, key) => (node as Record<string, unknown>)[key],
    document,
  ) as Target;
}

const jsonOf = (part: Content): Schema =>
  (part.$ref ? follow<Content>(part.$ref) : part).content["application/json"]!.schema;

export const named = (name: string): Schema => ({ $ref: `#/components/schemas/${name}` });

export const OFFICIAL = Object.entries(document.paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, { operationId, parameters = [], requestBody, responses }]) => ({
    id: operationId,
    call: `${method.toUpperCase()} ${path}`,
    parameters,
    body: requestBody && jsonOf(requestBody),
    answer: jsonOf(responses["200"]!),
  }))
);

/** Follows references and merges `allOf`. A subtype does not inherit its parent's choice of subtypes. */
export function flatten({ $ref, allOf = [], ...own }: Schema, isSubtype = false): Schema {
  const parts = [...$ref ? [follow<Schema>($ref)] : [], ...allOf].map((part) => flatten(part));
  const merged = [...parts, own].reduce((sum, part) => ({
    ...sum,
    ...part,
    ...part.properties && { properties: { ...sum.properties, ...part.properties } },
    ...part.required && { required: [...sum.required ?? [], ...part.required] },
  }));
  return isSubtype ? { ...merged, discriminator: undefined } : merged;
}

export function subtypes({ discriminator }: Schema): [string, Schema][] {
  return Object.entries(discriminator!.mapping).map(([tag, $ref]) => [tag, flatten({ $ref }, true)]);
}

function toJsonSchema(source: Schema, closed: boolean): object {
  const flat = flatten(source);
  const { nullable, discriminator, properties, items, additionalProperties, ...rest } = flat;
  const convert = (schema: Schema) => toJsonSchema(schema, closed);
  const tagged = ([tag, subtype]: [string, Schema]) =>
    convert({ ...subtype, properties: { ...subtype.properties, [discriminator!.propertyName]: { enum: [tag] } } });
  const schema = discriminator ? { anyOf: subtypes(flat).map(tagged) } : {
    ...rest,
    ...items && { items: convert(items) },
    ...additionalProperties && { additionalProperties: convert(additionalProperties) },
    ...properties && {
      type: "object",
      additionalProperties: !closed,
      properties: Object.fromEntries(Object.entries(properties).map(([name, field]) => [name, convert(field)])),
    },
  };
  return nullable ? { anyOf: [{ type: "null" }, schema] } : schema;
}

const options = { strict: false, validateFormats: false, unicodeRegExp: false };
const [exact, fromQuery] = [new Ajv(options), new Ajv({ ...options, coerceTypes: true })];

/** No field outside the schema is allowed. */
export function assertValid(schema: Schema, value: unknown, what: string, ajv = exact): void {
  assert.ok(ajv.validate(toJsonSchema(schema, true), value), `${what}: ${ajv.errorsText()}`);
}

/** Checks a request that the stand-in heard, and the answer that it gave. */
export function assertExchange(
  heard: { operation: string; url: URL; body: string; status?: number; answer?: string },
): void {
  const { id, parameters, body, answer } = OFFICIAL.find(({ id }) => id === heard.operation)!;
  const query = parameters.filter((parameter) => parameter.in === "query");
  const properties = Object.fromEntries(query.map(({ name, schema }) => [name, schema]));
  const required = query.filter((parameter) => parameter.required).map(({ name }) => name);
  const given = [...heard.url.searchParams].map((
    [name, value],
  ) => [name, properties[name]?.items ? value.split(",") : value]);
  assertValid({ properties, required }, Object.fromEntries(given), `${id} query`, fromQuery);
  if (body) assertValid(body, JSON.parse(heard.body), `${id} body`);
  else assert.equal(heard.body, "");
  assertValid(heard.status === 200 ? answer : named("Error"), JSON.parse(heard.answer!), `${id} answer`);
}
