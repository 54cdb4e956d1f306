import { distance } from "fastest-levenshtein";

/** Names compare in any case, with ё equal to е. A NUL, at which SQLite would stop reading, counts as a space. */
export function foldName(name: string): string {
  return name.normalize("NFC").toLowerCase().replaceAll("ё", "е").replace(/[\s\0]+/g, " ");
}

/** The known word that `typed` is most likely a slip for. */
export function nearestWord(typed: string, known: readonly string[]): string | undefined {
  const allowed = typed.length > 4 ? 2 : 1;
  const sorted = (word: string) => [...word].sort().join("");
  const slips = (word: string) =>
    sorted(word) === sorted(typed) ? 1 : distance(typed.toLowerCase(), word.toLowerCase());
  return known.filter((word) => slips(word) <= allowed).sort((a, b) => slips(a) - slips(b))[0];
}

/** A phone number with all but its country code's first digit and its last two digits hidden. */
export function maskPhone(phone: string): string {
  return `${phone.slice(0, 2)}${"*".repeat(Math.max(0, phone.length - 4))}${phone.slice(-2)}`;
}
