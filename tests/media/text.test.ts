import assert from "node:assert/strict";
import { describe, it } from "node:test";
import fc from "fast-check";
import { parseMarkdown, type StyledText } from "../../core/text/markdown.ts";
import { splitText } from "../../core/text/split.ts";

const styled = ({ text, markup }: StyledText) =>
  markup.map(({ type, from, length, url }) => [type, text.slice(from, from + length), url ?? []].flat().join(" "));
const MARKERS = ["*", "**", "_", "__", "~~", "++", "`", "```\n", "\n```", "[", "]", "](https://a.test)", "# ", "> "];
const markdown = fc.string({
  unit: fc.constantFrom(...MARKERS, "\\", " ", " ", "\n", "да", "😀", "7", ". "),
  maxLength: 60,
  size: "max",
});

describe("Markdown", () => {
  it("counts offsets in UTF-16 units", () => {
    assert.deepEqual(parseMarkdown("😀 **да**"), { text: "😀 да", markup: [{ type: "STRONG", from: 3, length: 2 }] });
  });

  const literal = [
    "https://example.test/a_b_c snake_case_name 5*2 и 3*3",
    "https://example.test/_a_/-*b*-?q=__c__",
    "2 * 3 * 4, 2**8 и 3**2, (a+b)*c*(d+e)",
    "C++ и C++, i++ + ++j, ~5 или ~6",
    "rm *.txt *.md src/*/a/* __init__.py",
    "C:\\Users\\me \\\\host\\share",
    "* один\n* два\n***\n#тег >_<",
    "**не закрыто и `тоже",
    "*через\n\nабзац*",
    "a[0](1) [x](javascript:alert(1))",
    "```\nне закрыт",
  ];
  for (const text of literal) {
    it(`leaves ${JSON.stringify(text)} as typed`, () => assert.deepEqual(parseMarkdown(text), { text, markup: [] }));
  }

  const cases = [
    ["*а* _б_ __в__", "а б в", "EMPHASIZED а", "EMPHASIZED б", "STRONG в"],
    ["~~а~~, (++б++)", "а, (б)", "STRIKETHROUGH а", "UNDERLINE б"],
    ["***а***", "а", "STRONG а", "EMPHASIZED а"],
    ["**а *б***", "а б", "STRONG а б", "EMPHASIZED б"],
    ["**Итог:** да", "Итог: да", "STRONG Итог:"],
    ["**а\r\nб**", "а\nб", "STRONG а\nб"],
    ["`a *b* c`", "a *b* c", "MONOSPACED a *b* c"],
    ["\\*а\\*", "*а*"],
    ["**https://a.test/b_c**.", "https://a.test/b_c.", "STRONG https://a.test/b_c"],
    ["[**а** [1]](https://a.test/x_(y))", "а [1]", "LINK а [1] https://a.test/x_(y)", "STRONG а"],
    ["[](https://a.test)", "https://a.test", "LINK https://a.test https://a.test"],
    ["## План\nтекст", "План\nтекст", "HEADING План"],
    ["> а\n>\n> б\nв", "а\n\nб\nв", "QUOTE а\n\nб"],
    ["до\n```js\n# a\n  *b*\n```\nпосле", "до\n# a\n  *b*\nпосле", "CODE # a\n  *b*"],
  ];
  for (const [source, ...expected] of cases) {
    it(`styles ${JSON.stringify(source)}`, () => {
      const result = parseMarkdown(source!);
      assert.deepEqual([result.text, ...styled(result)], expected);
    });
  }

  it("loses no word, and keeps each range inside the text and off the middle of a character", () => {
    const content = (text: string) => text.match(/да|😀/gu)?.join("");
    const property = fc.property(markdown, (source) => {
      const { text, markup } = parseMarkdown(source);
      assert.equal(content(text), content(source));
      for (const { type, from, length } of markup) {
        assert.ok(type && from >= 0 && length > 0 && from + length <= text.length);
        assert.doesNotMatch(text.slice(from, from + length), /\p{Cs}/u);
      }
    });
    fc.assert(property, { seed: 4, numRuns: 1000 });
  });

  it("gets through long runs of markers that never pair", () => {
    for (const unit of ["*a ", "[", "](https://", "```a\n", "www.", "www.*", "`"]) {
      const text = unit.repeat(30_000);
      assert.equal(parseMarkdown(text).text, text);
    }
  });
});

describe("splitting a long text", () => {
  const split = (text: string, limit: number) => splitText({ text, markup: [] }, limit).map((part) => part.text);

  it("prefers paragraphs, then lines, sentences and words", () => {
    assert.deepEqual(split("один два три\n\nчетыре\nпять шесть", 22), ["один два три", "четыре\nпять шесть"]);
    assert.deepEqual(split("один два три\n  да. нет и пять", 22), ["один два три", "  да. нет и пять"]);
    assert.deepEqual(split("Один два три. Да и нет и пять", 22), ["Один два три.", "Да и нет и пять"]);
    assert.deepEqual(split("см https://a.test/b/c/d/e", 22), ["см", "https://a.test/b/c/d/e"]);
  });

  it("keeps a joined emoji whole", () => {
    assert.deepEqual(split("абв👨‍👩‍👧г", 10), ["абв", "👨‍👩‍👧г"]);
  });

  it("keeps every character and its styles, in parts within the limit", () => {
    const characters = ({ text, markup }: StyledText) =>
      text.split("").flatMap((unit, at) => {
        const styles = markup.filter(({ from, length }) => from <= at && at < from + length);
        return unit.trim() ? [[unit, ...styles.map(({ type, url }) => type + url)]] : [];
      });
    const property = fc.property(markdown, fc.integer({ min: 2, max: 30 }), (source, limit) => {
      const whole = parseMarkdown(source);
      const parts = splitText(whole, limit);
      assert.deepEqual(parts.flatMap(characters), characters(whole));
      for (const { text, markup } of parts) {
        assert.ok(text.length <= limit && markup.every(({ from, length }) => from + length <= text.length));
        assert.doesNotMatch(text, /\p{Cs}/u);
      }
    });
    fc.assert(property, { seed: 4, numRuns: 300 });
  });
});
