import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { describe, it } from "node:test";
import { refusal } from "../../bot/api/failures.ts";
import { type JsonObject, parseAnswer } from "../../bot/api/json.ts";
import { RUSSIAN_ROOT } from "../../bot/api/root-certificate.ts";
import { readChat, readMember, readPerson } from "../../bot/records/chats.ts";
import { mainList } from "../../bot/records/fields.ts";
import { readMessage } from "../../bot/records/messages.ts";
import { readUpdate, readUpdates } from "../../bot/records/updates.ts";
import { botReference } from "./bot-schema.ts";

const textOf = (name: string) => readFileSync(botReference("samples", name), "utf8");
const sample = (name: string) => parseAnswer(textOf(name)) as JsonObject;
const names = readdirSync(botReference("samples"), { recursive: true, encoding: "utf8" }).filter((name) =>
  name.endsWith(".json")
);

/** The values of the fields that carry meaning for a reader, wherever they are. */
function facts(value: unknown, field = ""): unknown[] {
  if (typeof value === "object" && value !== null) {
    return Object.entries(value).flatMap(([key, item]) => facts(item, key));
  }
  return /^(update_type|chat_id|mid|message_id|text|first_name|last_name|title|payload|url)$/.test(field) && value
    ? [value]
    : [];
}

function assertKept(source: unknown, record: unknown): void {
  const written = JSON.stringify(record);
  assert.deepEqual(facts(source).filter((fact) => !written.includes(JSON.stringify(fact))), []);
}

describe("every sample is read without loss", () => {
  for (const name of names) {
    it(name, () => {
      const source = sample(name);
      const digits = (text: string) => text.match(/\d{6,}/g);
      assert.deepEqual(digits(JSON.stringify(source)), digits(textOf(name)));
      if ("updates" in source) assertKept(source, readUpdates(source));
      else if ("update_type" in source) assertKept(source, readUpdate(source));
      else if ("members" in source) assertKept(source, mainList(source, "members").map(readMember));
      else if ("chat_id" in source) {
        const pinned = source.pinned_message && readMessage(source.pinned_message as JsonObject);
        assertKept(source, [readChat(source), readPerson(source.dialog_with_user), pinned]);
      } else if ("user_id" in source) assertKept(source, readPerson(source));
      else if ("code" in source) assert.ok(textOf(name).includes(refusal(400, source).details.providerCode!));
      else if ("message" in source) assertKept(source, readMessage(source.message as JsonObject));
      else assert.deepEqual(source, JSON.parse(textOf(name)));
    });
  }

  it("a sequence number above 2^53 keeps its last digits", () => {
    assert.match(JSON.stringify(sample("updates/message_callback.json")), /"seq":"116328147937082782"/);
  });
});

it("the embedded root is the reference certificate", () => {
  const bare = (pem: string) => pem.replace(/\s/g, "");
  assert.equal(bare(RUSSIAN_ROOT), bare(readFileSync(botReference("russian-trusted-root-ca.pem"), "utf8")));
});
