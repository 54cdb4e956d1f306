/** Turns a contact file into people to import, or names the lines that are wrong. No error holds a name or a number. */
import { buffer } from "node:stream/consumers";
import { badInput, type MaxError } from "../errors.ts";
import type { InputFile } from "../files.ts";
import type { Entry } from "./entry.ts";
import { isRounded, parsePhone, PHONE_HINT } from "./phone.ts";
import { readTable } from "./table.ts";
import { isVCard, readVCards } from "./vcard.ts";

/** Bulk look-ups get accounts restricted. */
export const MOST_IMPORTED = 100;
/** Room for a photo in each card. */
const MOST_MEGABYTES = 20;
const MOST_NAME_LENGTH = 200;
const MOST_FAULTS_SHOWN = 10;

export interface ImportedPerson {
  line: number;
  name: string;
  phone: string;
}

export interface ContactFile {
  people: ImportedPerson[];
  /** Where a title stands, or an address book has someone with no phone. */
  linesWithoutPhone: number[];
}

export async function readContactFile(file: InputFile): Promise<ContactFile> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw badInput(`The file is over ${MOST_MEGABYTES} MB.`, "Export only the people to import, without their photos.");
  }
  return parseContacts(decode(await buffer(file.stream())));
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw badInput("The file is not UTF-8 text.", 'Save it as "CSV UTF-8", or export the contacts as vCard (.vcf).');
  }
}

export function parseContacts(source: string): ContactFile {
  const text = source.replace(/\r+\n?/g, "\n");
  const byPhone = new Map<string, ImportedPerson>();
  const linesWithoutPhone: number[] = [];
  const faults: string[] = [];
  for (const entry of isVCard(text) ? readVCards(text) : readTable(text)) {
    const { line, name } = entry;
    if (entry.phones.length === 0 && entry.mayLackPhone) {
      linesWithoutPhone.push(line);
      continue;
    }
    const phones = phonesOf(entry);
    const fault = phones.length === 0 ? phoneFault(entry) : nameFault(name);
    if (fault !== undefined) faults.push(`line ${line} ${fault}`);
    for (const phone of phones) if (!byPhone.has(phone)) byPhone.set(phone, { line, name, phone });
    if (byPhone.size > MOST_IMPORTED) throw tooMany(line);
  }
  if (faults.length > 0) throw faulty(faults);
  if (byPhone.size === 0) {
    throw badInput("The file holds no phone number.", "Give a vCard, or a CSV of names and phones.");
  }
  return { people: [...byPhone.values()], linesWithoutPhone };
}

/** An account lives on a mobile number, so a person's other numbers are looked up only when they have none. */
function phonesOf({ phones }: Entry): string[] {
  const whole = phones.flatMap(({ typed, isMobile }) => {
    const phone = parsePhone(typed);
    return phone === undefined ? [] : [{ phone, isMobile: isMobile || phone.startsWith("+79") }];
  });
  const mobile = whole.filter(({ isMobile }) => isMobile);
  return (mobile.length > 0 ? mobile : whole.slice(0, 1)).map(({ phone }) => phone);
}

function phoneFault({ phones }: Entry): string {
  if (phones.length === 0) return "has no phone number";
  return phones.some(({ typed }) => isRounded(typed))
    ? "has a number that the spreadsheet rounded (format the column as text)"
    : "has no whole phone number";
}

function nameFault(name: string): string | undefined {
  if (name === "" || parsePhone(name) !== undefined) return "has no name";
  return name.length > MOST_NAME_LENGTH ? `has a name of over ${MOST_NAME_LENGTH} characters` : undefined;
}

function faulty(faults: string[]): MaxError {
  const more = faults.length > MOST_FAULTS_SHOWN ? `; and ${faults.length - MOST_FAULTS_SHOWN} more` : "";
  return badInput(
    `Nothing was imported: ${faults.slice(0, MOST_FAULTS_SHOWN).join("; ")}${more}.`,
    `Mend or remove those lines. A header should have the columns Name and Phone. ${PHONE_HINT}`,
  );
}

function tooMany(line: number): MaxError {
  return badInput(
    `Nothing was imported: a run takes at most ${MOST_IMPORTED} numbers, and line ${line} is past that.`,
    "Split the file, and spread the parts over several days: MAX restricts accounts that look up many numbers.",
  );
}
