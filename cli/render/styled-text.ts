/** A message's text with its styles. The ranges are a stranger's, so they may overlap, overrun or split a character. */
import type { Markup } from "../../core/model.ts";
import {
  bold,
  cyan,
  dim,
  inverse,
  italic,
  join,
  type Line,
  line,
  type Piece,
  strike,
  underline,
  yellow,
} from "../terminal/line.ts";

const STYLES = new Map<string, (piece: Piece) => Line>([
  ["STRONG", bold],
  ["HEADING", bold],
  ["EMPHASIZED", italic],
  ["STRIKETHROUGH", strike],
  ["UNDERLINE", underline],
  ["LINK", underline],
  ["MONOSPACED", yellow],
  ["CODE", yellow],
  ["USER_MENTION", cyan],
  // Our own, for what a search found.
  ["MATCH", inverse],
]);

/** The second half of a pair, a mark, a joiner, a selector, a skin tone or a tag. */
const CONTINUES = /^(?:[\udc00-\udfff\u0300-\u036f\u200d\u20e3\ufe0e\ufe0f]|\ud83c[\udffb-\udfff]|\udb40)/;

function onCharacterEdge(text: string, offset: number): number {
  let at = Math.min(Math.max(0, Math.trunc(offset)), text.length);
  while (at > 0 && at < text.length && (CONTINUES.test(text.slice(at, at + 2)) || text[at - 1] === "\u200d")) at++;
  return at;
}

/** Word by word, so that no style runs on into the gutter where a line wraps. */
function styledWords(text: string, types: Set<string>): Line {
  const styles = [...types].flatMap((type) => STYLES.get(type) ?? []);
  const styled = (word: string) => styles.reduce<Piece>((piece, style) => style(piece), word);
  return join(
    text.replaceAll("\t", "    ").split(/( +)/).map((word) => word.startsWith(" ") ? word : styled(word)),
    "",
  );
}

/** One line for each of the text's. A link that hides its address shows it. */
export function styledLines(text: string, markup: readonly Markup[]): Line[] {
  const ranges = markup
    .map(({ type, url, from, length }) => ({
      type,
      url,
      from: onCharacterEdge(text, from),
      to: onCharacterEdge(text, from + length),
    }))
    .filter(({ from, to }) => from < to);
  const lineEdges = [...text.matchAll(/\n/g)].flatMap(({ index }) => [index, index + 1]);
  const edges = [...new Set([0, text.length, ...lineEdges, ...ranges.flatMap(({ from, to }) => [from, to])])]
    .sort((a, b) => a - b);

  const rows: Piece[][] = [[]];
  edges.slice(1).forEach((end, index) => {
    const start = edges[index]!;
    const row = rows.at(-1)!;
    const active = ranges.filter(({ from, to }) => from <= start && end <= to);
    const types = new Set(active.map(({ type }) => type));
    if (row.length === 0 && types.has("QUOTE")) row.push(dim("> "));
    if (text[start] === "\n") rows.push([]);
    else row.push(styledWords(text.slice(start, end), types));
    for (const { url, from, to } of active) {
      if (url && to === end && url !== text.slice(from, to)) row.push(line` ${dim(`(${url})`)}`);
    }
  });
  return rows.map((row) => join(row, ""));
}
