/** The one place where other people's text is made harmless for a terminal, a form or a model. */

// Controls, direction changes, everything invisible, and lone surrogates. Spelt out because Unicode classes load slowly.
const UNSAFE =
  // deno-lint-ignore no-control-regex
  /[\x00-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2028-\u202e\u2060-\u206f\u2800\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb\u{13430}-\u{1343f}\u{1bca0}-\u{1bca3}\u{1d173}-\u{1d17a}\u{e0000}-\u{e0fff}]/gu;

/** The only emoji that are spelt with tag characters. Any other run of tags can carry a hidden text. */
const TAG_FLAGS = ["gbeng", "gbsct", "gbwls"].map((region) =>
  String.fromCodePoint(0x1f3f4, ...[...region].map((letter) => 0xe0000 + letter.charCodeAt(0)), 0xe007f)
);

/** Built on first use, since its classes load slowly. */
let emojiGlue: RegExp | undefined;
const PICTURE = "\\p{Extended_Pictographic}";
const EMOJI_GLUE = [
  `(?<=${PICTURE})[\ufe0e\ufe0f]`,
  "(?<=[#*0-9])\ufe0f(?=\u20e3)",
  `(?<=${PICTURE}[\ufe0f\\p{Emoji_Modifier}]?)\u200d(?=${PICTURE})`,
].join("|");

function isInFlag(text: string, index: number): boolean {
  return TAG_FLAGS.some((flag) => text.slice(Math.max(0, index - flag.length + 1), index + flag.length).includes(flag));
}

/** Whether the invisible character at `index` holds an emoji together. */
function joinsEmoji(text: string, index: number, character: string): boolean {
  if (character.length > 1) return isInFlag(text, index);
  if (character !== "\u200d" && character !== "\ufe0f" && character !== "\ufe0e") return false;
  emojiGlue ??= new RegExp(EMOJI_GLUE, "uy");
  emojiGlue.lastIndex = index;
  return emojiGlue.test(text);
}

function spellOut(character: string): string {
  if (character === "\n") return "\\n";
  const code = character.codePointAt(0)!;
  const hex = code.toString(16);
  if (code <= 0xff) return `\\x${hex.padStart(2, "0")}`;
  return code <= 0xffff ? `\\u${hex.padStart(4, "0")}` : `\\u{${hex}}`;
}

/** A name, title or file name: one line, with whatever is invisible shown as text. */
export function cleanLine(text: string): string {
  return text.replace(
    UNSAFE,
    (character, index) => joinsEmoji(text, index, character) ? character : spellOut(character),
  );
}

/** A body as its lines. The caller marks each as part of the body, so that none can pass for a header. */
export function cleanLines(text: string): string[] {
  return text.replaceAll("\t", "    ").split("\n").map(cleanLine);
}

/** Removes what `cleanLine` would show, for the name of a file on disk. */
export function stripUnsafe(text: string): string {
  return text.replace(UNSAFE, "");
}

/** JSON that parses back to exactly `value`, and is harmless on a terminal too. */
export function cleanJson(value: unknown): string {
  const escapeUnit = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(UNSAFE, (character) => character.split("").map(escapeUnit).join(""));
}
