import { bold, cyan, dim, line } from "../terminal/line.ts";
import type { Output } from "../terminal/output.ts";

const STOPS: [about: string, words: string[]][] = [
  ["Your chats", ["chats", "list", "--limit", "6"]],
  ["Reading marks nothing read", ["messages", "list", "Мама", "--limit", "3"]],
  ["Search knows Russian word forms", ["messages", "search", "договорились"]],
  ["Every send passes the guard", ["messages", "send", "0", "Привет из терминала"]],
];

/** Runs a few real commands against the stand-in. */
export async function tour(out: Output, run: (words: string[]) => Promise<number>): Promise<number> {
  out.print(line`${bold("max demo")} is an invented account on a stand-in MAX. Nothing leaves this machine.`);
  for (const [about, words] of STOPS) {
    const typed = words.map((word) => word.includes(" ") ? `"${word}"` : word).join(" ");
    out.print([line``, dim(`# ${about}`), cyan(`$ max demo ${typed}`)]);
    const status = await run(["demo", ...words, "--no-serve", "--quiet"]);
    if (status !== 0) return status;
  }
  out.print([line``, line`Any command works after ${cyan("max demo")}: see ${cyan("max --help")}. For your own account: ${cyan("max setup")}.`]);
  return 0;
}
