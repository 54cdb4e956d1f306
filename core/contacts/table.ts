/** Reads names and phones from a table, as Google, Outlook and spreadsheets save one. */
import { CsvError, type Info, parse } from "csv-parse/sync";
import { badInput, type MaxError } from "../errors.ts";
import { type Entry, joinName } from "./entry.ts";
import { parsePhone } from "./phone.ts";

interface Row {
  line: number;
  cells: string[];
}

/** Which cells hold what. A list that is empty leaves it to each row's content. */
interface Columns {
  /** Ways to make a name, best first. */
  names: number[][];
  phones: { index: number; isMobile: boolean }[];
  isAddressBook: boolean;
}

const DELIMITERS = ["\t", ";", ",", "|"];
/** Far past the limit on people, so that a huge file is refused without being read to its end. */
const MOST_ROWS = 2000;
const MOST_ROW_BYTES = 100_000;
const SAMPLE_ROWS = 30;
/** Excel's way to name the delimiter. A spreadsheet that saves the file again quotes or pads the line. */
const SEP_LINE = /^"?sep=([^"\n])"?[\t ;,]*$/im;
/** A spreadsheet may save a million of these. The parser is slow to skip them, and would not count them to its limit. */
const EMPTY_ROW = /^[\t ;,|"]+$/gm;
const TYPED_LINE = /^(\D{1,200}?)[\s:\p{Pd}]+([+(\d].{8,40})$/u;

const FULL_NAME =
  /^(?:full ?name|display ?name|contact(?: name)?|ф ?и ?о|полное имя|имя (?:и )?фамилия|фамилия (?:и )?имя(?: отчество)?|контакт(?:ное лицо)?)$/;
const NAME = /^(?:name|имя)$/;
const GIVEN_NAME = /^(?:first|given) ?name$/;
const MIDDLE_NAME = /^(?:(?:middle|additional) ?name|отчество)$/;
const FAMILY_NAME = /^(?:(?:last|family|sur) ?name|фамилия)$/;
/** A column that says who the people are. It may hold firms too, so a plain name comes first. */
const ROLE =
  /^(?:(?:ф ?и ?о|имя) .+|сотрудник|клиент|участник|ученик|(?:employee|customer|client|member|student|person)(?: name)?)$/;
const OTHER_NAME = /^(?:nickname|псевдоним|company|organization(?: 1)?(?: name)?|организация|компания)$/;
const PHONE = /phone|mobile|^cell|^tel\b|^number$|телефон|^тел(?: |$)|^моб|сотовый|^номер$|^whats ?app/;
const NOT_OWN_PHONE = /type|label|phonetic|fax|assistant|тип|ярлык|факс|помощник/;
const MOBILE = /mobile|cell|моб|сотовый|переносной/;

export function readTable(source: string): Entry[] {
  // The parser's own limit leaves out delimiters, of which a line could hold millions.
  const longLine = source.split("\n").findIndex((line) => line.length > MOST_ROW_BYTES) + 1;
  if (longLine > 0) throw tooLong(longLine);
  const named = SEP_LINE.exec(source)?.[1];
  const text = withoutEmptyRows(source.replace(SEP_LINE, ""));
  const read = readRows(text, delimiterOf(text, named ? [named, ...DELIMITERS] : DELIMITERS), MOST_ROWS);
  if (read.length === MOST_ROWS) {
    throw badInput(`The file has ${MOST_ROWS} rows or more.`, "Split it into smaller files.");
  }
  const rows = withTypedLinesSplit(read.filter((row) => filled(row).length > 0));
  const firstPhone = rows.findIndex(hasPhone);
  const opening = firstPhone === -1 ? rows : rows.slice(0, firstPhone);
  const header = opening.findLast(isHeader);
  const columns = columnsOf(header?.cells ?? []);
  const body = header === undefined ? rows : rows.slice(rows.indexOf(header) + 1);
  return body.filter((row) => row.cells.join() !== header?.cells.join()).map((row, i) => {
    const entry = toEntry(row, columns);
    const mayBeTitle = header === undefined && i < opening.length && standsAlone(row, rows[i + 1]);
    return mayBeTitle ? { ...entry, phones: [], mayLackPhone: true } : entry;
  });
}

/** Line numbers stay as they were. A row with an unpaired quotation mark is part of a cell. */
function withoutEmptyRows(text: string): string {
  return text.replace(EMPTY_ROW, (row) => row.replaceAll('""', "").includes('"') ? row : "").trimEnd();
}

/** A list typed by hand has no delimiter: `Иван Петров - 8 900 000-00-00`. */
function withTypedLinesSplit(rows: Row[]): Row[] {
  if (rows.some(({ cells }) => cells.length > 1)) return rows;
  return rows.map((row) => {
    const cells = TYPED_LINE.exec(row.cells[0]!)?.slice(1);
    return cells && isPhoneCell(cells[1]!) ? { ...row, cells } : row;
  });
}

/** A title is a lone cell. One that is padded like a row and joined to the table is a person who lacks a phone. */
function standsAlone(row: Row, next: Row | undefined): boolean {
  const [text, ...more] = filled(row);
  return more.length === 0 && !/(?:\d\D{0,2}){9}/.test(text ?? "") &&
    (row.cells.length === 1 || next?.line !== row.line + 1);
}

function tooLong(line: number): MaxError {
  return badInput(
    `Line ${line} is too long for a contact.`,
    "Check that this is a CSV, with its quotation marks closed.",
  );
}

function readRows(text: string, delimiter: string, most: number): Row[] {
  try {
    const records = parse(text, {
      delimiter,
      to: most,
      max_record_size: MOST_ROW_BYTES,
      info: true,
      ltrim: true,
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
    }) as unknown as { record: string[]; info: Info }[];
    return records.map(({ record, info }) => ({
      line: info.lines - record.join("").split("\n").length + 1,
      cells: record.map((cell) => cell.trim()),
    }));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The parser's own message would quote the row.
    if (error.code === "CSV_MAX_RECORD_SIZE") throw tooLong(Number(error.lines));
    const line = text.split("\n").findIndex((row) => row.split('"').length % 2 === 0) + 1 || error.lines;
    throw badInput(`A quotation mark on line ${line} is not closed.`, "Close it, or save the table as CSV again.");
  }
}

/** The right delimiter is the one that leaves the most phone numbers whole and alone in their cells. */
function delimiterOf(text: string, candidates: string[]): string {
  const score = (delimiter: string) => {
    try {
      const rows = readRows(text, delimiter, SAMPLE_ROWS).filter((row) => filled(row).length > 1);
      return rows.length + SAMPLE_ROWS * rows.flatMap((row) => row.cells.filter(isPhoneCell).flatMap(numbersIn)).length;
    } catch {
      return 0;
    }
  };
  const scores = candidates.map(score);
  return candidates[scores.indexOf(Math.max(...scores))]!;
}

function filled({ cells }: Row): string[] {
  return cells.filter((cell) => cell !== "");
}

function numbersIn(cell: string): string[] {
  if (parsePhone(cell) !== undefined || /^[\d.,]+e/i.test(cell)) return [cell];
  return cell.split(/:::|[,;/\n]/).map((part) => part.trim()).filter((part) => part !== "");
}

function isPhoneCell(cell: string): boolean {
  const numbers = numbersIn(cell);
  return numbers.length > 0 && numbers.every((number) => parsePhone(number) !== undefined);
}

function hasPhone({ cells }: Row): boolean {
  return cells.some(isPhoneCell);
}

function isHeader(row: Row): boolean {
  const { names, phones } = columnsOf(row.cells);
  return filled(row).length > 1 && (names.length > 0 || phones.length > 0) &&
    (!/\d{3}/.test(row.cells.join()) || (names.length > 0 && phones.length > 0));
}

function columnsOf(header: string[]): Columns {
  const titles = header.map((cell) =>
    cell.replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase().replace(/[^\p{L}\d]+/gu, " ").trim()
  );
  const find = (pattern: RegExp) => titles.flatMap((title, index) => pattern.test(title) ? [index] : []);
  // Beside a column of given names, "Name" is the whole name; otherwise it comes before the family name.
  const [whole, given] = find(GIVEN_NAME).length > 0 ? [find(NAME), find(GIVEN_NAME)] : [[], find(NAME)];
  const parts = [...given.slice(0, 1), ...find(MIDDLE_NAME), ...find(FAMILY_NAME)];
  const alone = (index: number) => [index];
  const names = [...[...find(FULL_NAME), ...whole].map(alone), parts, ...find(ROLE).map(alone)].filter((indexes) =>
    indexes.length > 0
  );
  const phones = find(PHONE).filter((index) => !NOT_OWN_PHONE.test(titles[index]!));
  return {
    names: names.length > 0 ? [...names, ...find(OTHER_NAME).map(alone)] : [],
    phones: phones.map((index) => ({ index, isMobile: MOBILE.test(titles[index]!) })),
    isAddressBook: phones.length > 2 || find(/^phone 1 value$/).length > 0,
  };
}

function toEntry({ line, cells }: Row, columns: Columns): Entry {
  const named = columns.phones.flatMap(({ index, isMobile }) =>
    numbersIn(cells[index] ?? "").map((typed) => ({ typed, isMobile }))
  );
  const byContent = () => cells.filter(looksLikeNumber).flatMap(numbersIn).map((typed) => ({ typed, isMobile: false }));
  const names = columns.names.map((indexes) => joinName(indexes.map((index) => cells[index])));
  return {
    line,
    name: names.length === 0 ? nameByContent(cells) : names.find(isText) ?? "",
    phones: columns.phones.length === 0 ? byContent() : named,
    mayLackPhone: columns.isAddressBook,
  };
}

function looksLikeNumber(cell: string): boolean {
  return isPhoneCell(cell) || /^[+\d(][\d\s()+.,eE-]{4,}$/.test(cell);
}

function isText(cell: string): boolean {
  return /[\p{L}\p{So}]/u.test(cell) && !looksLikeNumber(cell);
}

/** The first run of text cells, such as a given and a family name. What follows a number is a note. */
function nameByContent(cells: string[]): string {
  const isName = (cell: string) => isText(cell) && !/\S@\S/.test(cell);
  const rest = cells.slice(Math.max(cells.findIndex(isName), 0));
  const end = rest.findIndex((cell) => !isName(cell) && cell !== "");
  return joinName(rest.slice(0, end === -1 ? undefined : end).slice(0, 3));
}
