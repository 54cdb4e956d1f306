/** Draws docs/demo.svg from what `max demo` prints in a terminal of 88 columns. Needs util-linux's `script`. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const COLUMNS = 88;
const [CELL, ROW, MARGIN] = [8.45, 19, 16];
const COLOURS: Record<string, string> = { 31: "#ff7b72", 32: "#7ee787", 33: "#e3b341", 36: "#79c0ff", 39: "#e6edf3" };

function spans(row: string): string {
  let [weight, colour, marked] = ["22", "39", false];
  // deno-lint-ignore no-control-regex
  return row.split(/\x1b\[(\d+)m/).map((part, index) => {
    if (index % 2 === 1 && part in COLOURS) colour = part;
    else if (index % 2 === 1 && ["1", "2", "22"].includes(part)) weight = part;
    else if (index % 2 === 1) marked = part === "7";
    if (index % 2 === 1 || part === "") return "";
    const style = `fill="${weight === "2" ? "#8b949e" : COLOURS[marked ? 33 : colour]}"${
      weight === "1" ? ' font-weight="bold"' : ""
    }`;
    return `<tspan ${style}>${part.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</tspan>`;
  }).join("");
}

const home = mkdtempSync(join(tmpdir(), "max-picture-"));
const printed = execFileSync("script", ["-qc", `stty cols ${COLUMNS}; node dist/max.cjs demo`, "/dev/null"], {
  env: { PATH: process.env.PATH, HOME: home, TERM: "xterm", TZ: "Europe/Moscow" },
  encoding: "utf8",
});
rmSync(home, { recursive: true });

const rows = printed.trimEnd().split("\r\n").slice(2, -2);
writeFileSync(
  "docs/demo.svg",
  [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${Math.ceil(COLUMNS * CELL + 2 * MARGIN)}" height="${
      rows.length * ROW + 2 * MARGIN
    }" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14">`,
    '<rect width="100%" height="100%" rx="8" fill="#0d1117"/>',
    ...rows.map((row, index) =>
      `<text x="${MARGIN}" y="${MARGIN + 14 + index * ROW}" xml:space="preserve">${spans(row)}</text>`
    ),
    "</svg>\n",
  ].join("\n"),
);
