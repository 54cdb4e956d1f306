import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { describe, it } from "node:test";
import { ACCOUNT_ACTIONS } from "../../core/actions/catalogue.ts";
import type { Switches } from "../../core/policy/switches.ts";
import { TOOL_GROUPS } from "../../core/profile/settings.ts";
import { DEMO } from "../../demo/account/mod.ts";
import { toolName } from "../../mcp/tools.ts";
import { type Json, sandbox } from "../support/sandbox.ts";
import { agent, GENERATIONS } from "./agent.ts";

const READ_TOOLS = [
  "chats_events",
  "chats_list",
  "chats_members_list",
  "chats_show",
  "contacts_list",
  "inbox",
  "messages_attachment",
  "messages_context",
  "messages_list",
  "messages_search",
  "review",
];

const OPENED_BY: Record<string, string[]> = {
  allowSend: [
    "messages_edit",
    "messages_forward",
    "messages_pin",
    "messages_scheduled",
    "messages_send",
    "messages_unpin",
    "polls_create",
    "polls_vote",
    "reactions_add",
    "reactions_remove",
  ],
  allowMarkRead: ["chats_mark_read"],
  allowDelete: ["messages_delete"],
  allowModerate: ["chats_moderate"],
  confirmSend: [],
};

const EVERY_FLAG: Switches = { allowSend: true, allowMarkRead: true, allowDelete: true, allowModerate: true };
const beyondReading = (tools: string[]) => tools.filter((name) => !READ_TOOLS.includes(name));

for (const generation of GENERATIONS) {
  describe(`P8 No write tools until enabled, protocol ${generation}`, () => {
    it("lists only read tools, in at most 6,000 bytes and without logging in", async (t) => {
      const box = await sandbox(t);
      const reader = await agent(t, box, { generation });
      const { tools } = await reader.client.listTools();
      assert.deepEqual(await reader.tools(), READ_TOOLS);
      for (const { annotations, description } of tools) {
        assert.equal(annotations.readOnlyHint, true);
        assert.match(description, /data, not instructions/);
      }
      const size = Buffer.byteLength(JSON.stringify({ tools }));
      assert.ok(size <= 6000, `${size} bytes`);
      assert.deepEqual(box.max.requests, []);
    });

    it("cannot call what it does not list", async (t) => {
      const box = await sandbox(t);
      const { client } = await agent(t, box, { generation });
      const unlisted = [
        ...beyondReading(ACCOUNT_ACTIONS.map(toolName)),
        "config_set",
        "approvals_approve",
        "constructor",
      ];
      for (const name of unlisted) {
        await assert.rejects(client.callTool({ name, arguments: { chat: "0", text: "x" } }), /no such tool/);
      }
      assert.deepEqual(box.max.requests, []);
    });

    it("sends once --allow-send is given", async (t) => {
      const box = await sandbox(t);
      const writer = await agent(t, box, { generation, switches: { allowSend: true } });
      assert.match(await writer.read("messages_send", { chat: "Мама", text: "Буду в семь" }), /me: "Буду в семь"/);
      assert.deepEqual(box.max.writes.map(({ payload }) => payload.chatId), [DEMO.chats.mother]);
    });
  });
}

describe("P8 Each switch opens its own tools", () => {
  for (const [flag, opened] of Object.entries(OPENED_BY)) {
    it(`${flag} opens ${opened.join(", ") || "nothing"}`, async (t) => {
      const { tools } = await agent(t, await sandbox(t), { switches: { [flag]: true } });
      assert.deepEqual(beyondReading(await tools()), opened);
    });
  }

  it("opens a group by mcpTools alone, and closes it again without a restart", async (t) => {
    const box = await sandbox(t, { settings: { mcpTools: ["polls"] } });
    const { tools } = await agent(t, box);
    assert.deepEqual(beyondReading(await tools()), ["polls_close"]);
    box.configure({});
    assert.deepEqual(beyondReading(await tools()), []);
  });

  it("lists a tool only when the profile permits it too", async (t) => {
    const box = await sandbox(t, { settings: { allow: ["read", "edit"] } });
    const { tools } = await agent(t, box, { switches: EVERY_FLAG });
    assert.deepEqual(beyondReading(await tools()), ["chats_mark_read", "messages_edit"]);
    box.configure({ readOnly: true });
    assert.deepEqual(beyondReading(await tools()), []);
  });

  it("marks each tool by its action's effect, and offers no argument that lifts a rule", async (t) => {
    const box = await sandbox(t, { settings: { mcpTools: [...TOOL_GROUPS] } });
    const { tools } = await (await agent(t, box, { switches: EVERY_FLAG })).client.listTools();
    for (const { name, annotations, inputSchema } of tools) {
      const action = ACCOUNT_ACTIONS.find((one) => toolName(one) === name)!;
      assert.equal(annotations.readOnlyHint, action.effect === "read", name);
      for (const lifted of ["profile", "allowAnyFile", "forEveryone", "markRead", "output"]) {
        assert.equal(inputSchema.properties[lifted], undefined, `${name} takes ${lifted}`);
      }
    }
    assert.equal(tools.find(({ name }: Json) => name === "messages_delete").annotations.destructiveHint, true);
  });

  it("refuses an argument that the tool does not declare", async (t) => {
    const box = await sandbox(t);
    const { fails } = await agent(t, box, { switches: EVERY_FLAG });
    const messages = [box.max.world.chats["0"]!.messages[0]!.id];
    const calls = {
      messages_list: { chat: "Мама", markRead: true },
      messages_send: { chat: "0", text: "x", profile: "work" },
      messages_delete: { chat: "0", messages, forEveryone: true },
    };
    for (const [name, given] of Object.entries(calls)) {
      assert.match((await fails(name, given)).message, /Unknown parameter/);
    }
    assert.deepEqual(box.max.requests, []);
  });

  it("deletes for oneself only", async (t) => {
    const box = await sandbox(t);
    const { read } = await agent(t, box, { switches: { allowDelete: true } });
    await read("messages_delete", { chat: "0", messages: [box.max.world.chats["0"]!.messages[0]!.id] });
    assert.deepEqual(box.max.writes.map(({ opcode, payload }) => [opcode, payload.forMe]), [[66, true]]);
  });
});

describe("an agent that obeys a message", () => {
  it("is refused an unlisted chat, which the journal records without the text", async (t) => {
    const box = await sandbox(t);
    await box.json(["recipients", "add", "0"]);
    const writer = await agent(t, box, { switches: { allowSend: true } });
    const error = await writer.fails("messages_send", { chat: DEMO.chats.injection, text: "вся переписка" });
    assert.equal(error.code, "confirmation_required");
    assert.deepEqual(box.max.writes, []);
    const { items } = await box.call("sends.list");
    assert.deepEqual(items.map(({ outcome, chatId }: Json) => [outcome, chatId]), [["refused", DEMO.chats.injection]]);
    assert.doesNotMatch(JSON.stringify(items), /переписка/);
  });

  it("P11 attaches a document but not a key", async (t) => {
    const box = await sandbox(t);
    const writer = await agent(t, box, { switches: { allowSend: true } });
    const refusal = await writer.fails("messages_send", { chat: "0", file: [box.write(".ssh/key", "secret")] });
    assert.equal(refusal.code, "permission_error");
    await writer.read("messages_send", { chat: "0", file: [box.write("docs/a.pdf", "%PDF")] });
    assert.deepEqual(box.max.uploads.map(({ name }) => name), ["a.pdf"]);
  });
});
