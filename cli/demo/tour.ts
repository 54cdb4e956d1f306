import type { ProfileKind } from "../../core/profile/profile.ts";
import { bold, cyan, dim, line, prose } from "../terminal/line.ts";
import type { Output } from "../terminal/output.ts";

interface Tour {
  opening: string;
  stops: [about: string, words: string[]][];
  closing: string;
}

const TOURS: Record<ProfileKind, Tour> = {
  account: {
    opening: "An invented account on a stand-in MAX. Nothing leaves this machine.",
    stops: [
      ["Your chats", ["chats", "list", "--limit", "6"]],
      ["Reading marks nothing read", ["messages", "list", "Мама", "--limit", "3"]],
      ["Search knows Russian word forms", ["messages", "search", "договорились"]],
      ["Every send passes the guard", ["messages", "send", "0", "Привет из терминала"]],
    ],
    closing: "Any command works here: see `max demo --help`. `max demo bot` shows a bot, and `max setup` logs you in.",
  },
  bot: {
    opening: "A bakery's bot on a stand-in Bot API. Nothing leaves this machine.",
    stops: [
      ["Take the events that wait", ["bot", "watch", "--once"]],
      ["The chats that they came from", ["bot", "chats", "list"]],
      ["Buttons need no JSON", ["bot", "messages", "send", "смена", "Кто в субботу?", "--button", "Я | Не могу"]],
    ],
    closing: "Any command works here: see `max demo bot --help`. `max bot auth set` takes your own bot's token.",
  },
};

function typed(words: readonly string[]): string {
  return `max demo ${words.map((word) => word.includes(" ") ? `"${word}"` : word).join(" ")}`;
}

/** Runs a few real commands against the stand-in. A program, which asks for JSON, gets the list of them. */
export async function tour(kind: ProfileKind, out: Output, run: (words: string[]) => Promise<number>): Promise<number> {
  const { opening, stops, closing } = TOURS[kind];
  if (out.format !== "text") {
    out.show({ items: stops.map(([about, words]) => ({ about, command: typed(words) })), hasMore: false }, () => {});
    return 0;
  }
  out.print(prose(opening, out.width).map(bold));
  for (const [about, words] of stops) {
    out.print([line``, dim(`# ${about}`), cyan(`$ ${typed(words)}`)]);
    const status = await run(["demo", ...words, "--no-serve", "--quiet"]);
    if (status !== 0) return status;
  }
  out.print([line``, ...prose(closing, out.width)]);
  return 0;
}
