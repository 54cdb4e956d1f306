import { eastAsianWidth } from "get-east-asian-width";
import { cleanLine, cleanLines } from "../../core/text/clean.ts";

// deno-lint-ignore no-control-regex
const STYLE_CODES = /\x1b\[\d+m/g;

/** Text that is safe to print. Only this module makes one, and it cleans every string that goes in. */
class Line {
  readonly #styled: string;

  constructor(styled: string) {
    this.#styled = styled;
  }

  /** The only escape sequences left after cleaning are our own colours. */
  render(colour: boolean): string {
    return colour ? this.#styled : this.#styled.replace(STYLE_CODES, "");
  }
}

export type { Line };

/** What can stand in a line. Undefined and false stand for nothing. */
export type Piece = Line | string | number | undefined | false;

function styled(piece: Piece): string {
  if (piece instanceof Line) return piece.render(true);
  return piece === undefined || piece === false ? "" : cleanLine(String(piece));
}

/** line`${name} wrote`: the literal parts are ours, and every value is cleaned. */
export function line(literals: TemplateStringsArray, ...pieces: Piece[]): Line {
  return new Line(literals.reduce((text, literal, index) => text + styled(pieces[index - 1]) + literal));
}

/** Joins the pieces that are there. */
export function join(pieces: readonly Piece[], separator: Piece = " "): Line {
  return new Line(pieces.map(styled).filter((text) => text !== "").join(styled(separator)));
}

function style(on: number, off: number): (piece: Piece) => Line {
  return (piece) => new Line(styled(piece) && `\x1b[${on}m${styled(piece)}\x1b[${off}m`);
}

export const bold = style(1, 22);
export const dim = style(2, 22);
export const italic = style(3, 23);
export const underline = style(4, 24);
export const inverse = style(7, 27);
export const strike = style(9, 29);
export const red = style(31, 39);
export const green = style(32, 39);
export const yellow = style(33, 39);
export const cyan = style(36, 39);

/** Style codes, and characters with whatever joins onto them. */
// deno-lint-ignore no-control-regex
const CELLS = /\x1b\[\d+m|.(?:[\u0300-\u036f\ufe0e\ufe0f\u20e3\u{1f3fb}-\u{1f3ff}\u{e0020}-\u{e007f}]|\u200d.)*/gu;

function cellWidth(cell: string): number {
  const code = cell.codePointAt(0)!;
  if (code === 0x1b) return 0;
  return cell.includes("\ufe0f") ? 2 : code < 0x1100 ? 1 : eastAsianWidth(code);
}

export function widthOf(piece: Piece): number {
  const plain = styled(piece).replace(STYLE_CODES, "");
  if (/^[ -\u02ff\u0400-\u04ff]*$/.test(plain)) return plain.length;
  return (plain.match(CELLS) ?? []).reduce((sum, cell) => sum + cellWidth(cell), 0);
}

export function pad(piece: Piece, width: number, side: "left" | "right" = "right"): Line {
  const spaces = " ".repeat(Math.max(0, width - widthOf(piece)));
  return new Line(side === "right" ? styled(piece) + spaces : spaces + styled(piece));
}

export function truncate(piece: Piece, width: number): Line {
  if (widthOf(piece) <= width) return new Line(styled(piece));
  let used = 0;
  const kept = styled(piece).match(CELLS)!.filter((cell) => cellWidth(cell) === 0 || (used += cellWidth(cell)) < width);
  return new Line(`${kept.join("")}…`);
}

/** Takes from a full row what is better off on the next: its last word, or else the last part of a path or a choice. */
function carryOver(row: string[]): string[] {
  const space = row.lastIndexOf(" ");
  if (space > 0) return row.splice(space).slice(1);
  const joint = Math.max(row.lastIndexOf("/"), row.lastIndexOf("|"));
  return joint > row.length / 2 ? row.splice(joint + 1) : [];
}

/** Breaks at spaces where it can. A terminal's own wrapping would let padding start a forged line at the margin. */
export function wrap(piece: Piece, width: number): Line[] {
  if (widthOf(piece) <= width) return [new Line(styled(piece))];
  const rows: string[][] = [[]];
  let used = 0;
  for (const cell of styled(piece).match(CELLS)!) {
    const row = rows.at(-1)!;
    if ((used += cellWidth(cell)) <= width || row.length === 0) {
      row.push(cell);
      continue;
    }
    const next = cell === " " ? [] : [...carryOver(row), cell];
    rows.push(next);
    used = next.reduce((sum, one) => sum + cellWidth(one), 0);
  }
  return rows.map((row) => new Line(row.join("")));
}

/** Our own sentences, wrapped. A `command` is coloured, and stays on one row where it fits, so that it can be copied. */
export function prose(text: string, width: number): Line[] {
  return cleanLines(text).flatMap((paragraph) => {
    const rows: Line[] = [];
    for (const [, gap, word] of paragraph.matchAll(/( *)((?:`[^`]*`|[^ ])+)/g)) {
      const shown = new Line(word!.replace(/`[^`]*`/g, (command) => styled(cyan(command))));
      const longer = line`${rows.at(-1)}${gap}${shown}`;
      if (widthOf(longer) <= width) rows.splice(-1, 1, longer);
      else rows.push(...wrap(shown, width));
    }
    return rows.length > 0 ? rows : [line``];
  });
}

/** Rows behind a label, the later ones indented to line up. */
export function labelled(label: Piece, rows: readonly Line[]): Line[] {
  return rows.map((row, index) => line`${index === 0 ? label : pad("", widthOf(label))}${row}`);
}

/** A text of several lines, wrapped, each behind `gutter` so that none can pass for a header. */
export function block(text: string | readonly Line[], gutter: Piece, width: number): Line[] {
  const rows = typeof text === "string" ? cleanLines(text).map((row) => new Line(row)) : text;
  const room = Math.max(10, width - widthOf(gutter));
  return rows.flatMap((row) => wrap(row, room)).map((row) => line`${gutter}${row}`);
}
