/**
 * Results as lines for a model. Every string that someone else chose is a JSON string on one line, and all that stands
 * outside quotes is ours, so no text can end its own frame or pass for another message.
 */
import type { Message, Quote, ShownAttachment } from "../core/view/values.ts";
import { cleanJson } from "../core/text/clean.ts";

/** A finished line, or a message, whose lines depend on what its page has already said. */
export type Entry = string | Message;

/** A long text goes on in lines that begin with `+`, so that a page can end between them. */
const TEXT_PIECES = /[^]{1,1500}/gu;
const QUOTED_REPLY_LENGTH = 60;

export function quote(text: string): string {
  return (text.match(TEXT_PIECES) ?? [""]).map(cleanJson).join("\n+");
}

const bare = (id: string) => /^[\w.:-]+$/.test(id) ? id : quote(id);
const isRecord = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

function isMessage(value: unknown): value is Message {
  return isRecord(value) && typeof value.chatId === "string" && Array.isArray(value.attachments) && "time" in value;
}

function fields(record: object): string {
  return Object.entries(record)
    .filter(([, value]) => value !== undefined && value !== null && value !== "")
    .map(([name, value]) => `${bare(name)}=${typeof value === "string" ? quote(value) : cleanJson(value)}`)
    .join(" ");
}

/** A chronicle that spans chats reads better, and is shorter, chat by chat. Any other order means something. */
function byChat(items: unknown[]): unknown[] {
  if (!items.every(isMessage) || items.some(({ time }, index) => time < (items[index - 1]?.time ?? time))) return items;
  const places = new Map([...new Set(items.map(({ chatId }) => chatId))].map((chatId, place) => [chatId, place]));
  return items.toSorted((a, b) => places.get(a.chatId)! - places.get(b.chatId)!);
}

/** Any result: its plain fields on one line, then its messages and lists. */
export function entriesOf(value: unknown): Entry[] {
  if (isMessage(value)) return [value];
  if (Array.isArray(value)) return byChat(value).flatMap(entriesOf);
  if (!isRecord(value)) return value === undefined || value === null ? [] : [cleanJson(value)];
  const plain: Record<string, unknown> = {};
  const nested: Entry[][] = [];
  for (const [name, field] of Object.entries(value)) {
    if (Array.isArray(field) && field.length === 0) continue;
    if (name === "items" || isMessage(field)) nested.push(entriesOf(field));
    else if (Array.isArray(field) && field.every(isRecord)) nested.push([`${bare(name)}:`], entriesOf(field));
    else if (name !== "hasMore") plain[name] = field;
  }
  return [fields(plain) || [], ...nested].flat();
}

function attachmentText(attachment: ShownAttachment): string {
  // A file's link opens without a login, and a model has no use for it.
  const { kind, id: _id, url, width: _width, height: _height, ...rest } = attachment as Record<string, unknown>;
  return `[${[bare(String(kind)), fields({ ...rest, url: kind === "link" ? url : undefined })].join(" ").trimEnd()}]`;
}

function content({ text, attachments, markup = [] }: Message | Quote): string[] {
  const links = markup.flatMap(({ url }) => url ? `[link url=${quote(url)}]` : []);
  return [...text ? [quote(text)] : [], ...attachments.map(attachmentText), ...links];
}

function replyText({ id, text }: Quote): string {
  const start = [...text].slice(0, QUOTED_REPLY_LENGTH).join("");
  return `(reply to ${bare(id)} ${quote(start)}${start === text ? "" : "…"})`;
}

function body(message: Message): string[] {
  const { replyTo, forwarded, transcript, editedAt, deleted, scheduledAt } = message;
  return [
    replyTo ? replyText(replyTo) : [],
    content(message),
    forwarded ? `(forwarded from ${quote(forwarded.sender)}: ${content(forwarded).join(" ")})` : [],
    transcript ? `(said ${quote(transcript)})` : [],
    editedAt ? "(edited)" : [],
    deleted ? "(deleted)" : [],
    scheduledAt ? `(leaves ${scheduledAt})` : [],
  ].flat();
}

/** One page's messages. The chat, the day and a sender's full name are said once and then not repeated. */
export class Transcript {
  #chatId: string | undefined;
  #day: string | undefined;
  readonly #labels = new Map<string, string>();
  readonly #namesakes = new Map<string, number>();

  lines(entry: Entry): string[] {
    if (typeof entry === "string") return entry.split("\n");
    const { id, chatId, chat, time } = entry;
    const lines = [];
    if (chatId !== this.#chatId) lines.push(`# chat ${bare(chatId)}${chat === undefined ? "" : ` ${quote(chat)}`}`);
    if (time.slice(0, 10) !== this.#day) lines.push(time.slice(0, 10) + (this.#day ? "" : ` UTC${time.slice(-6)}`));
    [this.#chatId, this.#day] = [chatId, time.slice(0, 10)];
    lines.push(`${bare(id)} ${time.slice(11, 16)} ${this.#sender(entry)}: ${body(entry).join(" ")}`);
    return lines.flatMap((line) => line.split("\n"));
  }

  #sender({ outgoing, senderId, sender, chatId }: Message): string {
    if (outgoing) return "me";
    const known = this.#labels.get(senderId ?? chatId);
    if (known) return known;
    const [short = ""] = /^\S{0,12}/u.exec(sender)!;
    const count = (this.#namesakes.get(short) ?? 0) + 1;
    const label = quote(short) + (count > 1 ? `#${count}` : "");
    this.#namesakes.set(short, count);
    this.#labels.set(senderId ?? chatId, label);
    const about = [short === sender ? [] : quote(sender), senderId === null ? [] : `id ${bare(senderId)}`].flat();
    return about.length > 0 ? `${label} (${about.join(", ")})` : label;
  }
}
