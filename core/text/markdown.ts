/**
 * The Markdown of chat messages. Unlike CommonMark it styles only at the edges of words and never inside a link, so
 * `5*2 и 3*3` and `a_b_c` stay as typed. Whatever does not pair up is text. One pass, in linear time.
 */
import type { Markup } from "../model.ts";

export interface StyledText {
  text: string;
  markup: Markup[];
}

const TOKEN = new RegExp(
  [
    /(?<fence>^```[\w+#.-]* *\n)/,
    /(?<heading>^#{1,6} +(?=\S))/,
    /(?<quote>^>(?: |$))/,
    /(?<newline>\n)/,
    /\\(?<escaped>[*_~+`[\]#>])/,
    /(?<ticks>`{1,3})(?<code>[^`\n]+)\k<ticks>/,
    /(?<label>\[)/,
    /\](?:\((?<target>(?:https?:\/\/|max:\/\/|mailto:|tel:)(?:[^\s()]|\([^\s()]*\)){1,2048})\))?/,
    // A bare link, without the punctuation and markers that may follow it.
    /(?<link>(?:https?:\/\/|www\.)[^\s\]]*[^\s\]*_~+.,;:!?)»"])/,
    /(?<run>\*+|_+|~+|\++)/,
  ].map(({ source }) => source).join("|"),
  "gm",
);
const FENCE_END = /\n``` *$/gm;
const STYLES: Record<string, string | undefined> = {
  "*": "EMPHASIZED",
  "_": "EMPHASIZED",
  "**": "STRONG",
  "__": "STRONG",
  "~~": "STRIKETHROUGH",
  "++": "UNDERLINE",
};
/** A marker that touches these is part of a word, a path or a formula. */
const BINDS_BEFORE = /[\p{L}\p{N}/\\.=)]$/u;
const BINDS_AFTER = /^(?:[./]?[\p{L}\p{N}])/u;
/** `*.txt` is a pattern of file names. */
const STARTS_STYLED = /^(?!\.\w)\S/;

/** The text as a list of pieces. A marker is a piece too, emptied when its partner turns up. */
class Draft {
  readonly pieces: string[] = [];
  readonly #spans: { type: string; first: number; end: number; url?: string }[] = [];

  /** Returns the piece's place. */
  add(piece: string): number {
    return this.pieces.push(piece) - 1;
  }

  /** Styles all that was added after the piece at `place`. */
  style(type: string, place: number, url?: string): void {
    this.#spans.push({ type, first: place + 1, end: this.pieces.length, url });
  }

  addStyled(type: string, piece: string): void {
    this.style(type, this.add(piece) - 1);
  }

  finish(): StyledText {
    const offsets = [0];
    for (const piece of this.pieces) offsets.push(offsets.at(-1)! + piece.length);
    const markup = this.#spans
      .map(({ type, first, end, url }) => ({
        type,
        from: offsets[first]!,
        length: offsets[end]! - offsets[first]!,
        ...url && { url },
      }))
      .filter(({ length }) => length > 0)
      .sort((a, b) => a.from - b.from || b.length - a.length);
    return { text: this.pieces.join(""), markup };
  }
}

class Parser {
  readonly #source: string;
  readonly #draft = new Draft();
  /** The places of markers that await a partner, by their character. */
  readonly #open = new Map<string, number[]>();
  #block?: { type: "HEADING" | "QUOTE"; place: number };
  #fencesClose = true;
  #at = 0;

  constructor(source: string) {
    this.#source = source;
  }

  parse(): StyledText {
    for (let token; (token = this.#find(TOKEN, this.#at));) {
      this.#draft.add(this.#source.slice(this.#at, token.index));
      this.#at = token.index + token[0].length;
      this.#take(token);
    }
    this.#draft.add(this.#source.slice(this.#at));
    this.#endBlock();
    return this.#draft.finish();
  }

  #find(pattern: RegExp, from: number): RegExpExecArray | null {
    pattern.lastIndex = from;
    return pattern.exec(this.#source);
  }

  #take(token: RegExpExecArray): void {
    const { fence, heading, quote, newline, escaped, code, label, link, target, run } = token.groups!;
    if (fence) this.#fence(fence);
    else if (heading || quote) this.#block ??= { type: heading ? "HEADING" : "QUOTE", place: this.#draft.add("") };
    else if (newline) this.#newline();
    else if (code) this.#draft.addStyled("MONOSPACED", code);
    else if (label) this.#waiting("[").push(this.#draft.add(label));
    else if (run) this.#run(run, token.index);
    else if (escaped || link) this.#draft.add(escaped ?? link!);
    else this.#closeLabel(token[0], target);
  }

  #waiting(character: string): number[] {
    if (!this.#open.has(character)) this.#open.set(character, []);
    return this.#open.get(character)!;
  }

  #fence(opening: string): void {
    const end = this.#fencesClose && this.#find(FENCE_END, this.#at - 1);
    if (!end) {
      this.#fencesClose = false;
      return void this.#draft.add(opening);
    }
    this.#open.clear();
    this.#draft.addStyled("CODE", this.#source.slice(this.#at, end.index));
    this.#at = end.index + end[0].length;
  }

  #newline(): void {
    const next = this.#source.slice(this.#at, this.#at + 2);
    if (this.#block?.type !== "QUOTE" || !/^>\s?$/.test(next)) this.#endBlock();
    if (next.startsWith("\n")) this.#open.clear();
    this.#draft.add("\n");
  }

  #endBlock(): void {
    if (this.#block) this.#draft.style(this.#block.type, this.#block.place);
    this.#block = undefined;
  }

  #closeLabel(closing: string, target: string | undefined): void {
    const place = this.#waiting("[").pop();
    const isEmpty = this.#source[this.#at - closing.length - 1] === "[";
    if (place === undefined || target === undefined) return void this.#draft.add(closing);
    this.#draft.pieces[place] = "";
    if (isEmpty) this.#draft.add(target);
    this.#draft.style("LINK", place, target);
  }

  #run(run: string, start: number): void {
    const { pieces } = this.#draft;
    if (!STYLES[run] && run !== "***" && run !== "___") return void this.#draft.add(run);
    const before = this.#source.slice(Math.max(0, start - 2), start);
    const after = this.#source.slice(this.#at, this.#at + 3);
    const waiting = this.#waiting(run[0]!);
    let rest = run;
    const closes = /\S$/.test(before) && !BINDS_AFTER.test(after);
    while (closes && rest && waiting.length > 0) {
      const place = waiting.at(-1)!;
      const width = Math.min(2, rest.length, pieces[place]!.length);
      this.#draft.style(STYLES[rest.slice(0, width)]!, place);
      pieces[place] = pieces[place]!.slice(width);
      if (pieces[place] === "") waiting.pop();
      rest = rest.slice(width);
    }
    const place = this.#draft.add(rest);
    if (rest === run && STARTS_STYLED.test(after) && !BINDS_BEFORE.test(before)) waiting.push(place);
  }
}

export function parseMarkdown(source: string): StyledText {
  return new Parser(source.replaceAll("\r\n", "\n")).parse();
}
