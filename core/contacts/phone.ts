/** Phone numbers as people type them and as spreadsheets mangle them. No error here ever holds the number. */
import { badInput } from "../errors.ts";

export const PHONE_HINT =
  "Write numbers as +7 900 000-00-00 or 8 900 000-00-00, and foreign ones with + and their code.";

const EXTENSION = /(?:;\s?ext=|доб\.?|ext\.?|x)\s?\d{1,6}$/i;
const PUNCTUATION = /[\s\p{Cf}\p{Pd}−().'’"=]/gu;
const SCIENTIFIC = /^(\d)[.,](\d+)e\+?(\d\d)$/i;
/** Neighbouring countries, whose numbers are still plain to see after a spreadsheet has dropped the plus. */
const NEIGHBOUR = /^(?:37[34]\d{8}|(?:375|380|99[24568])\d{9})$/;

/** The number as a plus and digits. Without a country code it is Russian. */
export function parsePhone(typed: string): string | undefined {
  if (typed.length > 64) return undefined;
  const text = withoutNumberFormat(typed.normalize("NFKC").trim())
    .replace(/^tel:/i, "").replace(EXTENSION, "").replace(PUNCTUATION, "");
  if (!/^\+?\d+$/.test(text)) return undefined;
  const digits = withCountryCode(text);
  return digits !== undefined && /^(?:7\d{10}|(?!89)[1-689]\d{7,14})$/.test(digits) ? `+${digits}` : undefined;
}

function withCountryCode(text: string): string | undefined {
  // 8 0xx is how Belarus dials at home.
  if (/^(?!80[1-9])[78]\d{10}$/.test(text)) return `7${text.slice(1)}`;
  if (/^9\d{9}$/.test(text)) return `7${text}`;
  return NEIGHBOUR.test(text) ? text : /^(?:\+|00|810(?=\d{10}))(\d+)$/.exec(text)?.[1];
}

/** Undoes a spreadsheet's number format, where no digit was lost to it. */
function withoutNumberFormat(text: string): string {
  const [, first, rest, exponent] = SCIENTIFIC.exec(text) ?? [];
  if (rest !== undefined) return rest.length === Number(exponent) ? first + rest : text;
  const whole = /^(\+?(?:\d{10,}|\d{1,3}(?:[\s,.]\d{3}){3}))(?:[.,]0{1,2})?$/.exec(text)?.[1];
  return whole?.replaceAll(",", "") ?? text;
}

/** Whether a spreadsheet has rounded the number, as in 7.91235E+10. */
export function isRounded(typed: string): boolean {
  return SCIENTIFIC.test(typed.trim()) && parsePhone(typed) === undefined;
}

export function requirePhone(typed: string): string {
  const phone = parsePhone(typed);
  if (phone === undefined) throw badInput("That is not a whole phone number.", PHONE_HINT);
  return phone;
}
