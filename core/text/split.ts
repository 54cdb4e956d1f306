import type { StyledText } from "./markdown.ts";

/** From the best place to cut to the worst: between paragraphs, lines, sentences and words. */
const BOUNDARIES = [/\n\s*\n/g, /\n/g, /(?<=[.!?…])[ \t]+/g, /[ \t]+/g];

/** Parts of at most `limit` UTF-16 units, each with its share of the markup. Only white space at a cut is dropped. */
export function splitText({ text, markup }: StyledText, limit: number): StyledText[] {
  if (text.length <= limit) return [{ text, markup }];
  const parts: StyledText[] = [];
  for (let start = 0; start < text.length;) {
    // The two units past the limit show whether a word or a character ends there.
    const [length, next] = findCut(text.slice(start, start + limit + 2), limit);
    const part = text.slice(start, start + length);
    const share = markup
      .filter((range) => range.from < start + length && range.from + range.length > start)
      .map((range) => {
        const from = Math.max(range.from - start, 0);
        return { ...range, from, length: Math.min(range.from + range.length - start, length) - from };
      });
    if (part.trim() !== "") parts.push({ text: part, markup: share });
    start += next;
  }
  return parts;
}

/** Where this part ends, and where the next begins. */
function findCut(window: string, limit: number): [end: number, next: number] {
  if (window.length <= limit) return [window.length, window.length];
  for (const boundary of BOUNDARIES) {
    const last = [...window.matchAll(boundary)].findLast(({ index }) => index <= limit);
    // A short part is the price of keeping a word or a link whole, but not of a nicer boundary.
    const earliest = boundary === BOUNDARIES.at(-1) ? 1 : limit / 2;
    if (last && last.index >= earliest) return [last.index, last.index + last[0].length];
  }
  const end = new Intl.Segmenter().segment(window).containing(limit)!.index ||
    (window.codePointAt(limit - 1)! > 0xffff && limit > 1 ? limit - 1 : limit);
  return [end, end];
}
