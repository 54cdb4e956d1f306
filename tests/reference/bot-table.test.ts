import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { operation, type OperationId, OPERATIONS, type WriteId } from "../../bot/api/operations.ts";
import type { Call } from "../../bot/api/request.ts";
import { list, map, object, type ObjectShape, type Shape, variant } from "../../bot/api/shapes.ts";
import { PEOPLE } from "../../demo/bot/mod.ts";
import { clientRig } from "../bot/client-rig.ts";
import { exampleCalls } from "../bot/examples.ts";
import { assertExchange, assertValid, flatten, named, OFFICIAL, type Schema, subtypes } from "./bot-schema.ts";

function objectShape({ properties = {}, required = [] }: Schema, tag?: string): ObjectShape {
  const fields = (needed: boolean) =>
    Object.entries(properties).filter(([name]) => name !== tag && required.includes(name) === needed)
      .map(([name, field]) => [name, toShape(field)]);
  return object(Object.fromEntries(fields(true)), Object.fromEntries(fields(false)));
}

function toShape(source: Schema): Shape {
  const schema = flatten(source);
  const { type, items, additionalProperties } = schema;
  if (schema.discriminator) {
    return variant(Object.fromEntries(subtypes(schema).map(([tag, subtype]) => [tag, objectShape(subtype, "type")])));
  }
  if (schema.enum) return { type: "choice", values: schema.enum };
  if (items) return list(toShape(items), { min: schema.minItems, max: schema.maxItems, unique: schema.uniqueItems });
  if (additionalProperties) return map(toShape(additionalProperties));
  if (type === "string") return { type: "text", min: schema.minLength, max: schema.maxLength };
  if (type === "integer") return { type, min: schema.minimum, max: schema.maximum };
  return type === "number" || type === "boolean" ? { type } : objectShape(schema);
}

/** The schema calls an id an integer, and most of its patterns are unanchored. Ours may refuse an empty parameter. */
function comparable(shape: Shape | undefined, isParameter = false): unknown {
  return shape && JSON.parse(JSON.stringify(shape, function (key, value) {
    if (key === "pattern" || (isParameter && key === "min" && this.type === "text")) return undefined;
    return key === "type" && value === "id" ? "integer" : value;
  }));
}

describe("the table of operations agrees with MAX's schema", () => {
  it("both have the same 33", () => {
    assert.deepEqual(Object.keys(OPERATIONS).sort(), OFFICIAL.map(({ id }) => id).sort());
    assert.equal(OFFICIAL.length, 33);
  });

  for (const official of OFFICIAL) {
    it(official.id, () => {
      const { call, parameters = {}, body, write } = operation(official.id as OperationId);
      assert.equal(call, official.call);
      assert.equal(write !== undefined, !call.startsWith("GET") || official.id === "getUpdates");
      assert.deepEqual(
        new Map(
          Object.entries(parameters).map((
            [name, { shape, required }],
          ) => [name, [!!required, comparable(shape, true)]]),
        ),
        new Map(
          official.parameters.map((
            { name, required, schema },
          ) => [name, [!!required, comparable(toShape(schema), true)]]),
        ),
      );
      assert.deepEqual(comparable(body), comparable(official.body && toShape(official.body)));
    });
  }
});

describe("the client's requests and the stand-in's answers are valid", () => {
  it("for every operation, and for refusals", async (t) => {
    const { max, client, permit } = await clientRig(t);
    for (const call of exampleCalls(max)) {
      if (operation(call.id).write) await client.write(permit, call as Call<WriteId>);
      else await client.read(call.id as "getChat", call.parameters);
    }
    await assert.rejects(client.read("getChat", { chatId: PEOPLE.marina }));
    assert.equal(new Set(max.requests.map((request) => request.operation)).size, 33);
    max.requests.forEach(assertExchange);
  });

  it("and the validator does notice a fault", () => {
    for (
      const body of [{ text: 1 }, { txet: "a" }, { attachments: [{ type: "file" }] }, { attachments: [{ type: "x" }] }]
    ) {
      assert.throws(() => assertValid(named("NewMessageBody"), body, "body"));
    }
  });
});
