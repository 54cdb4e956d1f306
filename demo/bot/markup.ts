/** MAX takes marked-up text and gives back plain text with ranges. */
import type { Json } from "./state.ts";

interface Style {
  /** Its group `inner` is the styled text. */
  pattern: RegExp;
  type: string;
}

const marked = (type: string, mark: string): Style => ({
  type,
  pattern: new RegExp(`${mark}(?<inner>.+?)${mark}`, "s"),
});
const tagged = (type: string, tags: string): Style => ({
  type,
  pattern: new RegExp(`<(${tags})>(?<inner>.*?)</\\1>`, "s"),
});

/** With no escapes and no regard for word edges, which is the reading that damages the most text. */
const MARKDOWN: Style[] = [
  marked("monospaced", "```"),
  marked("monospaced", "`"),
  { type: "link", pattern: /\[(?<inner>[^\]]+)\]\((?<url>[^)\s]+)\)/ },
  marked("strong", "\\*\\*"),
  marked("strong", "__"),
  marked("emphasized", "\\*"),
  marked("emphasized", "_"),
  marked("strikethrough", "~~"),
  marked("underline", "\\+\\+"),
  marked("highlighted", "\\^\\^"),
  { type: "heading", pattern: /^# (?<inner>.+)/m },
  { type: "quote", pattern: /^> (?<inner>.+)/m },
];

const HTML: Style[] = [
  { type: "link", pattern: /<a href="(?<url>[^"]+)">(?<inner>.*?)<\/a>/s },
  tagged("strong", "b|strong"),
  tagged("emphasized", "i|em"),
  tagged("strikethrough", "del|s"),
  tagged("underline", "ins|u"),
  tagged("monospaced", "pre|code"),
  tagged("highlighted", "mark"),
  tagged("quote", "blockquote"),
  tagged("heading", "h[1-6]"),
];

const ENTITIES: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&" };

function fromHtml(text: string): string {
  return text.replace(/<[^>]*>/g, "").replace(/&(lt|gt|quot|amp);/g, (entity) => ENTITIES[entity]!);
}

export function applyFormat(source: string, format: unknown): { text: string; markup?: Json[] } {
  if (!format) return { text: source };
  const [styles, literal] = format === "html" ? [HTML, fromHtml] : [MARKDOWN, String];
  const markup: Json[] = [];
  let text = "";
  const walk = (rest: string): void => {
    while (true) {
      const [first] = styles
        .flatMap(({ type, pattern }) => {
          const match = pattern.exec(rest);
          return match ? [{ type, match }] : [];
        })
        .sort((a, b) => a.match.index - b.match.index);
      text += literal(rest.slice(0, first?.match.index));
      if (!first) return;
      const { type, match } = first;
      const { inner = "", url } = match.groups!;
      const from = text.length;
      if (type === "monospaced") text += literal(inner);
      else walk(inner);
      markup.push({ type, from, length: text.length - from, url: url && literal(url) });
      rest = rest.slice(match.index + match[0].length);
    }
  };
  walk(source);
  return { text, markup: markup.length > 0 ? markup : undefined };
}
