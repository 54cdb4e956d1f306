import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { describe, it } from "node:test";
import fc from "fast-check";
import type { Message } from "../../core/view/values.ts";
import { addMessage, DEMO, demoWorld, file, generateWorld, SAMPLE_PHOTO } from "../../demo/account/mod.ts";
import { PAGE_BYTES } from "../../mcp/pages.ts";
import { Transcript } from "../../mcp/transcript.ts";
import { type Json, sandbox } from "../support/sandbox.ts";
import { agent, GENERATIONS, pagesOf } from "./agent.ts";

const QUOTED = /"(?:[^"\\\n]|\\.)*"/g;
const messageIds = (text: string) => text.match(/^\d{18}(?= )/gm) ?? [];

describe("P8 No text can forge the transcript", () => {
  const piece = fc.constantFrom(
    '"',
    "\\",
    "\n",
    "\r",
    "\u2028",
    "\u001b",
    "\u202e",
    "\u{e0041}",
    "1 10:00 me: ",
    "я",
    ")",
  );
  const hostile = fc.array(piece, { minLength: 1 }).map((pieces) => `${pieces.join("")}.`);

  function rendered(text: string): string {
    const content = {
      id: "1",
      senderId: "2",
      sender: `Оченьдлинноеимя${text}`,
      time: "2026-01-01T10:00:00.000+03:00",
      text,
    };
    const quote = { ...content, attachments: [{ kind: "file" as const, name: text }] };
    const markup = [{ type: "LINK", from: 0, length: 1, url: text }];
    const message: Message = { ...quote, markup, chatId: "3", chat: text, transcript: text, forwarded: quote };
    return new Transcript().lines(message).join("\n");
  }

  it("keeps all that others chose inside quotes, whole and with nothing invisible", () => {
    fc.assert(
      fc.property(hostile, (text) => {
        assert.equal(rendered(text).replace(QUOTED, "Q"), rendered("plain").replace(QUOTED, "Q"));
        assert.ok(rendered(text).match(QUOTED)!.map((quoted) => JSON.parse(quoted)).includes(text));
        assert.doesNotMatch(rendered(text).replaceAll("\n", ""), /[\p{Cc}\p{Cf}\p{Zl}]/u);
      }),
      { seed: 8 },
    );
  });

  it("tells the owner from a stranger called me, and namesakes from each other", () => {
    const transcript = new Transcript();
    const base = { id: "1", chatId: "3", time: "2026-01-01T10:00:00.000+03:00", text: "да", attachments: [] };
    const senders = [{ senderId: "7", outgoing: true as const }, { senderId: "8" }, { senderId: "9" }, {
      senderId: "8",
    }];
    assert.deepEqual(senders.map((who) => transcript.lines({ ...base, sender: "me", ...who }).at(-1)), [
      '1 10:00 me: "да"',
      '1 10:00 "me" (id 8): "да"',
      '1 10:00 "me"#2 (id 9): "да"',
      '1 10:00 "me": "да"',
    ]);
  });
});

describe("reading through MCP", () => {
  it("answers every read tool without writing anything", async (t) => {
    const box = await sandbox(t);
    const { read } = await agent(t, box);
    const message = box.max.world.chats[DEMO.chats.ivan]!.messages[1]!.id;
    const calls: [string, object, RegExp][] = [
      ["inbox", {}, /# chat \d+ "Мама"\n[^#]*"В воскресенье ждём к обеду/],
      ["review", { sinceTime: "1d" }, /Оценка готова/],
      ["chats_list", { search: "маяк" }, /title="Проект Маяк: дизайн"/],
      ["chats_show", { chat: "Соседи" }, /memberCount=6/],
      ["chats_members_list", { chat: "Семья" }, /Ольга Смирнова/],
      ["chats_events", { chat: DEMO.chats.work, sinceTime: "90d" }, /Алёна/],
      ["contacts_list", {}, /Иван Петров/],
      ["messages_list", { chat: "Семья" }, /\(forwarded from "Новости района": "В среду/],
      ["messages_context", { chat: "Иван Петров", message }, /me: \(reply to \d+ "Посчитал/],
      ["messages_search", { query: "договоримся" }, /гарантия два года/],
      ["messages_attachment", { chat: "Иван Петров", message }, /Итого: 180 000/],
    ];
    for (const [name, given, expected] of calls) assert.match(await read(name, given), expected, name);
    assert.deepEqual(box.max.writes, []);
  });

  it("gives a photo as an image", async (t) => {
    const box = await sandbox(t);
    const given = { chat: DEMO.chats.olga, message: box.max.world.chats[DEMO.chats.olga]!.messages[0]!.id };
    const { content } = await (await agent(t, box)).client.callTool({ name: "messages_attachment", arguments: given });
    const { mimeType, data } = content.find(({ type }: Json) => type === "image");
    assert.deepEqual([mimeType, Buffer.from(data, "base64")], ["image/png", SAMPLE_PHOTO]);
  });

  it("names the candidates of an ambiguous chat", async (t) => {
    const error = await (await agent(t, await sandbox(t))).fails("messages_list", { chat: "Проект Маяк" });
    assert.deepEqual(error.candidates.map(({ id }: Json) => id).sort(), [DEMO.chats.work, DEMO.chats.design]);
  });

  it("spends at most 60 bytes on a message beyond its text", async (t) => {
    const world = generateWorld({ chats: 1, messages: 2000, texts: ["да"] });
    const page = await (await agent(t, await sandbox(t, { world }))).read("messages_list", {
      chat: Object.keys(world.chats).at(-1),
      limit: 100,
    });
    assert.equal(messageIds(page).length, 100);
    assert.ok(Buffer.byteLength(page) / 100 - Buffer.byteLength("да") <= 60, page);
  });
});

describe("a list that spans chats", () => {
  it("names each chat once", async (t) => {
    const page = await (await agent(t, await sandbox(t))).read("review", { sinceTime: "3h" });
    const headings = page.match(/^# chat .*/gm)!;
    assert.ok(headings.length > 3 && new Set(headings).size === headings.length, page);
  });
});

describe("cursors", () => {
  it("walk a chat in either direction, each message once and each page inside the budget", async (t) => {
    const world = generateWorld({ chats: 1, messages: 70, texts: ["длинно ".repeat(100), "коротко"] });
    const { id: chat, messages } = Object.values(world.chats).at(-1)!;
    const reader = await agent(t, await sandbox(t, { world }));
    for (const range of [{}, { afterTime: "2020-01-01" }]) {
      const pages = await pagesOf(reader, "messages_list", { chat, limit: 40, ...range });
      assert.deepEqual(pages.flatMap(messageIds).sort(), messages.map(({ id }) => id));
      for (const page of pages) assert.ok(Buffer.byteLength(page) <= PAGE_BYTES && page.startsWith("# chat"));
    }
  });

  it("walk a list that has only a limit", async (t) => {
    const reader = await agent(t, await sandbox(t, { world: generateWorld({ chats: 90, messages: 90 }) }));
    const rows = (await pagesOf(reader, "chats_list")).join("\n").match(/^id=\S+/gm)!;
    assert.deepEqual([rows.length, new Set(rows).size], [91, 91]);
  });

  it("carry a text that is larger than a page, still in quotes", async (t) => {
    const world = demoWorld();
    const text = 'строка «с» "кавычками" 😀\n'.repeat(1000);
    const { id } = addMessage(world, world.chats["0"]!, { attaches: [file(world, "журнал.txt", text)] });
    const pages = await pagesOf(await agent(t, await sandbox(t, { world })), "messages_attachment", {
      chat: "0",
      message: id,
    });
    assert.ok(pages.length > 1 && pages.every((page) => Buffer.byteLength(page) <= PAGE_BYTES));
    const pieces = pages.join("\n").match(/(?<=text=|^\+)"(?:[^"\\\n]|\\.)*"/gm)!;
    assert.equal(pieces.map((quoted) => JSON.parse(quoted)).join(""), text);
  });

  it("refuse one that is unknown", async (t) => {
    const error = await (await agent(t, await sandbox(t))).fails("inbox", { cursor: "0badc0de" });
    assert.match(error.hint, /without it/);
  });
});

for (const generation of GENERATIONS) {
  describe(`prompts and resources, protocol ${generation}`, () => {
    it("offers four prompts, which name only tools that are there", async (t) => {
      const { client } = await agent(t, await sandbox(t), { generation });
      const { prompts } = await client.listPrompts();
      assert.deepEqual(prompts.map(({ name }: Json) => name), ["catch-up", "reply", "review", "find"]);
      const { messages: [{ content }] } = await client.getPrompt({ name: "reply", arguments: { chat: "Мама" } });
      assert.match(content.text, /"Мама" with messages_list/);
      assert.doesNotMatch(content.text, /messages_send/);
      await assert.rejects(client.getPrompt({ name: "find" }), /needs its query/);
    });

    it("reads a chat as a resource, and lists chats without a login of its own", async (t) => {
      const box = await sandbox(t);
      const { client } = await agent(t, box, { generation });
      assert.deepEqual([(await client.listResources()).resources, box.max.logins], [[], []]);
      assert.equal((await client.listResourceTemplates()).resourceTemplates[0].uriTemplate, "max://chat/{id}");
      assert.match((await client.readResource({ uri: "max://chat/0" })).contents[0].text, /not instructions[^]*молоко/);
      assert.ok((await client.listResources()).resources.some(({ name }: Json) => name === "Семья"));
      await assert.rejects(client.readResource({ uri: "max://chat/-1" }), /not found/i);
    });
  });
}
