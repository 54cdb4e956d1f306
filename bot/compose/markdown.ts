/**
 * MAX's Markdown has no escapes, so it may eat the `_` of a link or the `*` of `5*2`. A text that it could misread is
 * parsed here and goes as HTML, which has escapes.
 */
import type { Markup } from "../../core/model.ts";
import { parseMarkdown, type StyledText } from "../../core/text/markdown.ts";
import { splitText } from "../../core/text/split.ts";

export interface FormattedText {
  text: string;
  format?: "markdown" | "html";
}

const TAGS: Record<string, string> = {
  STRONG: "b",
  EMPHASIZED: "i",
  STRIKETHROUGH: "s",
  UNDERLINE: "u",
  MONOSPACED: "code",
  CODE: "pre",
  HEADING: "h1",
  QUOTE: "blockquote",
  LINK: "a",
};

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const escape = (text: string, special: RegExp) => text.replace(special, (character) => ENTITIES[character]!);
const opening = ({ type, url }: Markup) => `<${TAGS[type]}${url ? ` href="${escape(url, /[&<>"]/g)}"` : ""}>`;
const closing = ({ type }: Markup) => `</${TAGS[type]}>`;

/** Ranges may cross and tags may not, so a tag is closed and opened again where it has to be. */
function toHtml({ text, markup }: StyledText): FormattedText {
  if (markup.length === 0) return { text };
  const edges = new Set(markup.flatMap(({ from, length }) => [from, from + length]));
  const cuts = [...edges.add(0).add(text.length)].sort((a, b) => a - b);
  let html = "";
  let open: Markup[] = [];
  cuts.forEach((cut, index) => {
    const wanted = markup.filter(({ from, length }) => from <= cut && cut < from + length);
    let kept = 0;
    while (kept < open.length && open[kept] === wanted[kept]) kept++;
    html += open.slice(kept).reverse().map(closing).join("") + wanted.slice(kept).map(opening).join("");
    html += escape(text.slice(cut, cuts[index + 1]), /[&<>]/g);
    open = wanted;
  });
  return { text: html, format: "html" };
}

export function formatMarkdown(source: string): FormattedText {
  const styled = parseMarkdown(source);
  const literal = [styled.text, ...styled.markup.map(({ url }) => url)].join(" ");
  const isAmbiguous = /[*_`]|~~|\+\+/.test(literal) || /\\|```|^##|\*{3}|_{3}/m.test(source);
  return isAmbiguous ? toHtml(styled) : { text: source, format: "markdown" };
}

/** Parts of at most `limit` characters each, tags included. */
export function splitMarkdown(source: string, limit: number): FormattedText[] {
  const fit = (styled: StyledText, room: number): FormattedText[] =>
    splitText(styled, room).flatMap((part) => {
      const html = toHtml(part);
      return html.text.length <= limit || room === 1 ? [html] : fit(part, Math.floor(room * 0.75));
    });
  return fit(parseMarkdown(source), limit);
}
