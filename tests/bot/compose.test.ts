import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { keyboardOf } from "../../bot/compose/buttons.ts";
import { formatMarkdown, splitMarkdown } from "../../bot/compose/markdown.ts";
import { parseMarkdown } from "../../core/text/markdown.ts";
import { applyFormat } from "../../demo/bot/markup.ts";

const shown = (source: string) => {
  const { text, format } = formatMarkdown(source);
  return applyFormat(text, format);
};

describe("a bot's Markdown", () => {
  it("goes as typed when MAX cannot misread it", () => {
    assert.deepEqual(formatMarkdown("😀 **да**"), { text: "😀 **да**", format: "markdown" });
  });

  it("leaves links, names and formulas whole", () => {
    const text = "https://example.test/a_b_c snake_case_name 5*2 и 3*3";
    assert.deepEqual(formatMarkdown(text), { text });
    assert.deepEqual(shown(`**Итого** <i> & ${text}`), {
      text: `Итого <i> & ${text}`,
      markup: [{ type: "strong", from: 0, length: 5, url: undefined }],
    });
  });

  it("is split into parts that fit with their tags, and loses no word", () => {
    const piece = fc.constantFrom("хлеб ", "**соль** ", "_a<b_ ", "[x](https://a.test/_?a&b) ", "5*2 ", "\n", "> & ");
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 120, size: "max" }), (pieces) => {
        const parts = splitMarkdown(pieces.join(""), 200);
        const words = (text: string) => text.replace(/\s/g, "");
        assert.ok(parts.every(({ text }) => text.length <= 200));
        assert.equal(
          words(parts.map(({ text, format }) => applyFormat(text, format).text).join("")),
          words(parseMarkdown(pieces.join("")).text),
        );
      }),
      { seed: 3, numRuns: 50 },
    );
  });
});

describe("buttons", () => {
  it("are made from short rows", () => {
    const rows = ["Да=order:1 | Нет", "Сайт=https://a.test/?b=1|Телефон=@contact", "2+2\\=4 \\| 5=@copy:четыре"];
    assert.deepEqual(keyboardOf(rows)[0]!.payload, {
      buttons: [
        [{ type: "callback", text: "Да", payload: "order:1" }, { type: "callback", text: "Нет", payload: "Нет" }],
        [{ type: "link", text: "Сайт", url: "https://a.test/?b=1" }, { type: "request_contact", text: "Телефон" }],
        [{ type: "clipboard", text: "2+2=4 | 5", payload: "четыре" }],
      ],
    });
  });

  it("are refused when MAX would refuse them", () => {
    for (const rows of [["=a"], ["a=@what"], ["1|2|3|4|5|6|7|8"], ["1|2|3|4=@location"], Array(31).fill("a")]) {
      assert.throws(() => keyboardOf(rows), { code: "validation_error" });
    }
  });
});
