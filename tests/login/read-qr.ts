import jsQR from "jsqr";

const SCALE = 4;

/** Decodes a grid of modules as a camera would, accepting dark on light only. */
function decode(isLight: (x: number, y: number) => boolean, columns: number, rows: number): string | undefined {
  const [width, height] = [columns * SCALE, rows * SCALE];
  const pixels = new Uint8ClampedArray(width * height * 4);
  for (let at = 0; at < width * height; at++) {
    if (isLight(Math.floor(at % width / SCALE), Math.floor(at / width / SCALE))) pixels.fill(255, at * 4, at * 4 + 4);
  }
  return jsQR.default(pixels, width, height, { inversionAttempts: "dontInvert" })?.data;
}

/** Reads the QR code out of what a terminal with light text shows. */
export function readTerminalQr(screen: string): string | undefined {
  const lines = screen.split("\n").filter((line) => /[█▀▄]{9}/.test(line) || /██.*██/.test(line))
    .map((line) => line.slice(line.search(/[█▀]/)));
  const isLight = (x: number, y: number) => (y % 2 ? "█▄" : "█▀").includes(lines[y >> 1]?.[x] ?? " ");
  return lines[0] && decode(isLight, lines[0].length, lines.length * 2);
}

/** Reads the QR code out of the page's picture, where each dark module is a square that starts with `Mx,y`. */
export function readPageQr(html: string): string | undefined {
  const dark = new Set([...html.matchAll(/M(\d+),(\d+)h10/g)].map(([, x, y]) => `${Number(x) / 10},${Number(y) / 10}`));
  const size = Number(/viewBox="0 0 (\d+)/.exec(html)?.[1]) / 10;
  return decode((x, y) => !dark.has(`${x},${y}`), size, size);
}
