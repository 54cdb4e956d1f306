import { encode } from "uqr";

/** Indexed by two bits: the upper and the lower module are light. */
const HALF_BLOCKS = [" ", "▄", "▀", "█"];
/** From the fixed part of the palette, which no theme changes. */
const WHITE_ON_BLACK = "\x1b[38;5;231;48;5;16m";
const RESET = "\x1b[0m";

/**
 * The lines of a QR code, two modules to a character, or undefined when it is wider than the terminal.
 * Without colour it takes the background to be dark.
 */
export function drawQrCode(link: string, terminal: { columns: number; colour: boolean }): string[] | undefined {
  const { data: isDark, size } = encode(link, { border: 2 });
  if (size > terminal.columns) return undefined;
  return isDark.filter((_, y) => y % 2 === 0).map((upper, row) => {
    const lower = isDark[row * 2 + 1];
    const line = upper.map((dark, x) => HALF_BLOCKS[(dark ? 0 : 2) + (lower?.[x] ? 0 : 1)]).join("");
    return terminal.colour ? WHITE_ON_BLACK + line + RESET : line;
  });
}
