import assert from "node:assert/strict";
import { formatMarkdown } from "../../../bot/compose/markdown.ts";
import { parseMarkdown } from "../../../core/text/markdown.ts";
import { splitText } from "../../../core/text/split.ts";
import type { Target } from "../fuzz.ts";

const PART = 4000;
const solid = (text: string) => text.replace(/\s/g, "");

export const open = (): Target => ({
  seeds: [
    "**Жирный**, _курсив_, ~~нет~~, ++да++ и `код`: 5*2 и a_b_c, \\*так\\*",
    "# Заголовок\n\n> цитата\n> ещё ***раз***\n```js\nlet a = `b`;\n```\n",
    "[ссылка *тут*](https://example.test/a_(b)) [](mailto:a@example.test) www.example.test/x_y_. 👨‍👩‍👧",
  ],
  words:
    "*|**|***|_|__|~~|++|`|```|```\n|\n```|[|]|](|](https://a|(|)|\\|\n|\r\n|\n\n|> |# | |www.|http://|*a |a* |. |👍|\u0301"
      .split("|"),
  mostBytes: 1 << 16,
  attempt(input) {
    const source = input.toString();
    const styled = parseMarkdown(source);
    const parts = splitText(styled, PART);
    for (const { text, markup } of [styled, ...parts]) {
      assert.ok(markup.every(({ from, length }) => from >= 0 && length > 0 && from + length <= text.length));
    }
    assert.ok(parts.every(({ text }) => text.length <= PART && text.isWellFormed()));
    assert.equal(solid(parts.map(({ text }) => text).join("")), solid(styled.text));
    // Letters vanish only into a link's address or a fence's language.
    const letters = (text: string) => text.replace(/\P{L}/gu, "");
    if (!/\]\(|```/.test(source)) assert.equal(letters(styled.text), letters(source));
    if (source.length <= PART) formatMarkdown(source);
    return [...new Set(styled.markup.map(({ type }) => type))].sort().join();
  },
});
