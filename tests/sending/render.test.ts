import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { attachmentLines } from "../../cli/render/attachment.ts";
import { messageLines } from "../../cli/render/message.ts";
import { styledLines } from "../../cli/render/styled-text.ts";
import type { Line } from "../../cli/terminal/line.ts";
import type { ShownAttachment } from "../../core/view/values.ts";
import { sandbox } from "../support/sandbox.ts";
import { olga } from "./support.ts";

const plain = (lines: Line[]) => lines.map((line) => line.render(false)).join("\n");

describe("attachments in the terminal", () => {
  const cases: [ShownAttachment, string][] = [
    [{ kind: "photo", width: 96, height: 64 }, "[photo] 96×64"],
    [{ kind: "video", round: true, durationMs: 65_000 }, "[video note] 1:05"],
    [{ kind: "file", name: "a\nb\x1b.pdf", size: 2048 }, "[file] a\\nb\\x1b.pdf 2.0 KiB"],
    [{ kind: "voice", durationMs: 2000 }, "[voice] 0:02"],
    [{ kind: "link", title: "Ладога", url: "https://a.test" }, "[link] Ладога https://a.test"],
    [{ kind: "contact", name: "Сергей", personId: "7" }, "[contact] Сергей user:7"],
    [{ kind: "location", latitude: 0, longitude: 30.5 }, "[location] 0, 30.5"],
    [{ kind: "call", video: true, result: "MISSED" }, "[video call] missed"],
    [
      { kind: "keyboard", buttons: [[{ type: "CALLBACK", text: "Да" }, { type: "CALLBACK", text: "Нет" }]] },
      "[ Да ] [ Нет ]",
    ],
    [{ kind: "event", event: "add", people: ["Оля", "Иван"] }, "• added Оля, Иван"],
    [{ kind: "event", event: "title", title: "Поход" }, '• renamed the chat to "Поход"'],
    [{ kind: "event", event: "constructor" }, "• service message: constructor"],
  ];
  for (const [attachment, expected] of cases) {
    it(`reads ${expected}`, () => assert.equal(plain(attachmentLines(attachment)), expected));
  }

  it("stores and prints a message with an unknown attachment and style", async (t) => {
    const box = await sandbox(t);
    const content = { text: "привет", attaches: [{ _type: "hologram" }], elements: [{ type: "spoiler", length: 3 }] };
    const target = { chat: olga, message: box.max.receive(olga, content).id };
    await box.call("messages.show", target);
    const lines = messageLines(await box.call("messages.show", target, { offline: true }), 80);
    assert.equal(plain(lines.slice(1)), "│ привет\n│ [unknown attachment] hologram");
  });
});

describe("P19 styled text", () => {
  it("styles words, marks a quote and shows where a link leads", () => {
    const lines = styledLines("да\nбанк", [
      { type: "STRONG", from: 0, length: 2 },
      { type: "QUOTE", from: 3, length: 4 },
      { type: "LINK", from: 3, length: 4, url: "https://evil.test/\x1b" },
    ]);
    assert.equal(lines[0]!.render(true), "\x1b[1mда\x1b[22m");
    assert.equal(plain(lines), "да\n> банк (https://evil.test/\\x1b)");
  });

  it("reads the same under any ranges, even those that split an emoji or overrun", () => {
    const unit = fc.constantFrom("я", " ", "\n", "😀", "👨‍👩‍👧", "❤️", "👍🏽", "1️⃣", "🏴󠁧󠁢󠁳󠁣󠁴󠁿", "\x1b[1m", "\u202e");
    const offset = fc.integer({ min: -5, max: 60 });
    const range = fc.record({ type: fc.constantFrom("STRONG", "CODE", "spoiler"), from: offset, length: offset });
    const property = fc.property(fc.string({ unit }), fc.array(range), (text, markup) => {
      assert.equal(plain(styledLines(text, markup)), plain(styledLines(text, [])));
    });
    fc.assert(property, { seed: 19, numRuns: 300 });
  });
});
