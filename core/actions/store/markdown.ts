/** A chat as a Markdown page. What people wrote stays text: it makes no markup, link, picture or heading. */
import { cleanLine, cleanLines } from "../../text/clean.ts";
import type { Message, Quote, ShownAttachment } from "../../view/values.ts";

/** A downloaded attachment. `path` is relative to the export. */
export interface ExportedFile {
  number: number;
  path: string;
}

const ENTITIES: Record<string, string> = { "<": "&lt;", ">": "&gt;", "&": "&amp;" };

function escaped(clean: string): string {
  return clean
    .replace(
      /[\\`*_[\]|~$#{}]|^\s*[-+=:]|(?<=^\s*\d{1,9})[.)](?= |$)/g,
      (sign) => `${sign.slice(0, -1)}\\${sign.at(-1)}`,
    )
    .replace(/[<>&]/g, (sign) => ENTITIES[sign]!)
    .replace(/^ +/, (indent) => "&nbsp;".repeat(indent.length));
}

const inline = (text: string) => escaped(cleanLine(text));
const paragraph = (text: string) => text === "" ? [] : cleanLines(text).map(escaped);
const quoted = (lines: string[]) =>
  lines.map((line, at) => `> ${line}${line && lines[at + 1] ? "  " : ""}`.replace(/^> $/, ">"));
const moment = (iso: string) => `${iso.slice(0, 10)} ${iso.slice(11, 19)} ${iso.slice(-6)}`;

function facts(one: ShownAttachment): (string | number | undefined)[] {
  switch (one.kind) {
    case "poll":
      return [one.title, ...one.answers.map(({ text, votes }) => `${text} (${votes})`)];
    case "keyboard":
      return one.buttons.flat().flatMap(({ text, url }) => [text, url]);
    case "event":
      return [one.event, one.title, ...one.people ?? []];
    case "link":
      return [one.title, one.description, one.url];
    case "location":
      return [one.latitude, one.longitude];
    case "file":
    case "contact":
      return [one.name];
    case "call":
      return [one.result];
    case "unknown":
      return [one.type];
    default:
      return [];
  }
}

/** `firstNumber` is that of the first attachment, since numbers go on through a forward. */
function content({ text, markup = [], attachments }: Message | Quote, files: ExportedFile[], firstNumber: number) {
  const described = attachments.map((one, at) => {
    const path = files.find(({ number }) => number === firstNumber + at)?.path.split("/")
      .map((part) => encodeURIComponent(part.toWellFormed()).replace(/[()]/g, (sign) => sign === "(" ? "%28" : "%29"));
    const label = path ? `[${one.kind}](${path.join("/")})` : `*${one.kind}*`;
    return [label, ...facts(one).filter((fact) => fact !== undefined).map((fact) => inline(String(fact)))].join(" · ");
  });
  return [...paragraph(text), ...markup.flatMap(({ url }) => url ? `*link* · ${inline(url)}` : []), ...described];
}

/** Only a header starts at the margin: all else is quoted under it. */
export function messageAsMarkdown(message: Message, files: ExportedFile[] = []): string {
  const { sender, time, id, editedAt, deleted, replyTo, forwarded, transcript } = message;
  const header = [`**${inline(sender.trim())}**`, moment(time), editedAt && "edited", deleted && "deleted", inline(id)];
  const linked = (label: string, quote: Quote | undefined, ownFiles: ExportedFile[]) =>
    !quote ? [] : [
      `*${label}* ${inline(quote.sender)}, ${moment(quote.time)}`,
      ...quoted(content(quote, ownFiles, message.attachments.length + 1)),
      "",
    ];
  const body = [
    ...linked("in reply to", replyTo, []),
    ...content(message, files, 1),
    ...linked("forwarded from", forwarded, files),
    ...transcript ? ["*transcript*", ...paragraph(transcript)] : [],
  ];
  return `${header.filter(Boolean).join(" · ")}\n\n${quoted(body).join("\n")}\n\n`;
}

export function chatHeading(title: string, id: string, holes: readonly { from: string | null; to: string }[]): string {
  const missing = holes.map(({ from, to }) =>
    `*Not held whole from ${from ? moment(from) : "the start"} to ${moment(to)}.*\n\n`
  );
  return `# ${inline(title)}\n\nChat ${inline(id)}\n\n${missing.join("")}`;
}
