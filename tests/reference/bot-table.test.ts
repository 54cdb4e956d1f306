import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { BOT_ACTIONS } from "../../bot/actions/catalogue.ts";
import { operation, type OperationId, OPERATIONS } from "../../bot/api/operations.ts";
import { list, map, object, type ObjectShape, type Shape, variant } from "../../bot/api/shapes.ts";
import { SAMPLE_PHOTO } from "../../demo/account/mod.ts";
import { CHATS, PEOPLE } from "../../demo/bot/mod.ts";
import { prepareExamples, undoing } from "../bot/examples.ts";
import { botRig } from "../bot/rig.ts";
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
  it("for every example of every action, and for refusals", async (t) => {
    const rig = await botRig(t);
    const wordsOf = await prepareExamples(rig);
    const save = () => Promise.resolve({ path: "", size: 0 });
    const examples = BOT_ACTIONS.flatMap(({ examples }) => examples)
      .filter((example) => example.startsWith("bot ") && !/--watch|--jsonl|--output/.test(example));
    for (const example of examples) await undoing(rig, () => rig.run(wordsOf(example), { save }));
    await assert.rejects(rig.run(["chats", "show", PEOPLE.marina]));
    const heard = rig.max.requests.filter(({ operation }) => operation !== "upload" && operation !== "download");
    assert.equal(new Set(heard.map(({ operation }) => operation)).size, 33);
    heard.forEach(assertExchange);
  });

  it("for each kind of file, button and attachment", async (t) => {
    const rig = await botRig(t);
    const files = { "a.jpg": SAMPLE_PHOTO, "b.mp4": "\0\0\0\x18ftypmp42", "c.mp3": "ID3", "d.pdf": "%PDF" };
    const flags = Object.entries(files).flatMap(([name, bytes]) => ["--file", rig.box.write(name, bytes)]);
    const rows = ["a=b | c=https://example.test | d=@contact", "e=@location | f=@app:bot", "g=@message | h=@copy:i"];
    const buttons = rows.flatMap((row) => ["--button", row]);
    await rig.run(["messages", "send", CHATS.staff, "[a](https://example.test) **b**", "--md", ...flags, ...buttons]);
    const others = [
      { type: "location", latitude: 55.75, longitude: 37 },
      { type: "contact", payload: { name: "Дина", contact_id: PEOPLE.dina } },
      { type: "sticker", payload: { code: "1" } },
      { type: "share", payload: { url: "https://example.test" } },
    ];
    for (const one of others) {
      await rig.run([
        "api",
        "send-message",
        "--chat-id",
        CHATS.staff,
        "--body",
        JSON.stringify({ attachments: [one] }),
      ]);
    }
    rig.max.requests.filter(({ operation }) => operation !== "upload").forEach(assertExchange);
  });

  it("and the validator does notice a fault", () => {
    for (
      const body of [{ text: 1 }, { txet: "a" }, { attachments: [{ type: "file" }] }, { attachments: [{ type: "x" }] }]
    ) {
      assert.throws(() => assertValid(named("NewMessageBody"), body, "body"));
    }
  });
});
