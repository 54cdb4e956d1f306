/** Reads names and phones from vCard 2.1, 3.0 and 4.0. */
import { badInput } from "../errors.ts";
import { type Entry, joinName } from "./entry.ts";

interface Property {
  line: number;
  name: string;
  parameters: string;
  value: string;
}

const PROPERTY = /^(?:[\w-]+\.)?([\w-]+)((?:;(?:[^:";]|"[^"]*")*)*):/;
const QUOTED_PRINTABLE = /QUOTED-PRINTABLE/i;
const EXPORT_AGAIN = "Export the contacts again.";

export function isVCard(text: string): boolean {
  return /^BEGIN:VCARD/im.test(text);
}

export function* readVCards(text: string): Generator<Entry> {
  let card: Property[] | undefined;
  for (const property of properties(text)) {
    if (property.name === "BEGIN") {
      if (card !== undefined) break;
      card = [property];
    } else if (property.name === "END" && card !== undefined) {
      yield toEntry(card);
      card = undefined;
    } else if (card !== undefined) card.push(property);
    else if (property.name === "TEL") throw badInput(`Line ${property.line} is outside any card.`, EXPORT_AGAIN);
  }
  if (card !== undefined) throw badInput(`The card at line ${card[0]!.line} is cut short.`, EXPORT_AGAIN);
}

/** A long property is folded by indenting the rest or, in quoted-printable, by ending the line with `=`. */
function* properties(text: string): Generator<Property> {
  const lines = text.split("\n");
  for (let i = 0; i < lines.length; i++) {
    const line = i + 1;
    const pieces = [lines[i]!];
    const isEncoded = QUOTED_PRINTABLE.test(lines[i]!.split(":", 1)[0]!);
    for (let next = lines[i + 1]; next !== undefined; next = lines[++i + 1]) {
      const last = pieces.at(-1)!.trimEnd();
      if (isEncoded && last.endsWith("=")) pieces.splice(-1, 1, last.slice(0, -1), next);
      else if (/^[ \t]/.test(next)) pieces.push(next.slice(1));
      else break;
    }
    const whole = pieces.join("");
    const [head, name, parameters] = PROPERTY.exec(whole.slice(0, 500)) ?? [];
    if (head === undefined) continue;
    yield { line, name: name!.toUpperCase(), parameters: parameters!, value: whole.slice(head.length) };
  }
}

function toEntry(card: Property[]): Entry {
  const parts = (name: string) => {
    const property = card.find((property) => property.name === name);
    return property === undefined ? [] : decoded(property).split(/(?<!\\);/).map(unescaped);
  };
  const [family, given, middle] = parts("N");
  const names = [[parts("FN").join(";")], [given, middle, family], parts("NICKNAME"), parts("ORG")];
  return {
    line: card[0]!.line,
    name: names.map(joinName).find((name) => name !== "") ?? "",
    phones: card.filter(({ name }) => name === "TEL")
      .map((tel) => ({ typed: decoded(tel).trim(), isMobile: /CELL|IPHONE|MOBILE/i.test(tel.parameters) }))
      .filter(({ typed }) => typed !== ""),
    mayLackPhone: true,
  };
}

function unescaped(text: string): string {
  return text.replace(/\\(.)/g, (_, escaped: string) => /n/i.test(escaped) ? " " : escaped);
}

function decoded({ line, parameters, value }: Property): string {
  if (!QUOTED_PRINTABLE.test(parameters)) return value;
  const charset = /CHARSET=([\w-]+)/i.exec(parameters)?.[1] ?? "utf-8";
  try {
    const decoder = new TextDecoder(charset, { fatal: true });
    return value.replace(/(?:=[\da-f]{2})+/gi, (run) => decoder.decode(Buffer.from(run.replaceAll("=", ""), "hex")));
  } catch {
    throw badInput(`Line ${line} is not in the character set that it names.`, EXPORT_AGAIN);
  }
}
