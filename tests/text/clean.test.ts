import fc from "fast-check";
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { block, bold, line, widthOf, wrap } from "../../cli/terminal/line.ts";
import { cleanJson, cleanLine } from "../../core/text/clean.ts";

const HOSTILE = [
  "\x1b[2J",
  "\x9b",
  "\r",
  "\n",
  "\b",
  "\u202e",
  "\u200b",
  "\u200d",
  "\ufe0f",
  "\u{e0041}",
  "\u2028",
  "\u3164",
  "\ud800",
];
const foreignText = fc.array(fc.oneof(fc.constantFrom(...HOSTILE, "я", " ", "漢"), fc.string({ unit: "binary" }))).map((
  parts,
) => parts.join(""));

describe("P19 foreign text does not drive the terminal", () => {
  test("each control and invisible character is shown as text", () => {
    assert.equal(
      cleanLine("a\x1b[31m\r\b\x9b\u202e\u200b\u{e0041}\u2028\u3164\nb"),
      String.raw`a\x1b[31m\x0d\x08\x9b\u202e\u200b\u{e0041}\u2028\u3164\nb`,
    );
  });

  test("every character that Unicode calls invisible or a control is covered", () => {
    const invisible = /[\p{Cc}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\p{Bidi_Control}]/u;
    for (let code = 0; code <= 0xe0fff; code++) {
      const character = String.fromCodePoint(code);
      if (invisible.test(character)) assert.match(cleanLine(`a${character}b`), /^a\\[ -~]+b$/, code.toString(16));
    }
  });

  test("joined emoji stay whole, but carry nothing hidden", () => {
    for (const emoji of ["👨‍👩‍👧‍👦", "❤️", "🏳️‍🌈", "👩🏽‍💻", "1️⃣", "❤️‍🔥", "🏴󠁧󠁢󠁳󠁣󠁴󠁿"]) {
      assert.equal(cleanLine(`а ${emoji} б`), `а ${emoji} б`);
    }
    assert.equal(cleanLine("🏴\u{e0068}\u{e0069}\u{e007f}"), String.raw`🏴\u{e0068}\u{e0069}\u{e007f}`);
    assert.equal(cleanLine("❤\ufe0f\ufe0f a\u200db"), "❤\ufe0f\\ufe0f a\\u200db");
  });

  test("JSON is harmless and parses back exactly", () => {
    fc.assert(
      fc.property(foreignText, (text) => {
        assert.equal(JSON.parse(cleanJson({ text })).text, text);
        assert.doesNotMatch(cleanJson(text), /[\p{Cc}\p{Bidi_Control}\u2028]/u);
      }),
      { seed: 1 },
    );
  });

  test("no row of a body reaches the margin or overruns the terminal", () => {
    fc.assert(
      fc.property(foreignText, fc.integer({ min: 14, max: 100 }), (text, width) => {
        for (const row of block(text, "│ ", width)) {
          assert.match(row.render(true), /^│ \P{Cc}*$/u);
          assert.ok(widthOf(row) <= width);
        }
      }),
      { seed: 1 },
    );
  });

  test("wrapping loses nothing but the spaces it breaks at", () => {
    fc.assert(
      fc.property(foreignText, fc.integer({ min: 2, max: 30 }), (text, width) => {
        const rows = wrap(text, width).map((row) => row.render(false));
        assert.equal(rows.join("").replaceAll(" ", ""), cleanLine(text).replaceAll(" ", ""));
      }),
      { seed: 1 },
    );
  });

  test("a line keeps our colours and no one else's", () => {
    assert.equal(line`${bold("\x1b[0m")}!`.render(true), "\x1b[1m\\x1b[0m\x1b[22m!");
    assert.equal(line`${bold("a")}!`.render(false), "a!");
  });
});
