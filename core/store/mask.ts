/** Codes in a whole message. The view and the search index must agree on them, or a search could guess one. */
import { findCodes, maskCodes } from "./codes.ts";
import type { Content } from "./message-row.ts";

const NOT_TEXT = new Set(["id", "chatId", "senderId", "personId", "personIds", "kind", "type"]);

/** Changes every string that a stranger wrote, however deep, so that a new kind of attachment cannot be forgotten. */
function mapTexts<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === "string") return change(value) as Value;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change)) as Value;
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, item]) => [key, NOT_TEXT.has(key) ? item : mapTexts(item, change)]);
  return Object.fromEntries(entries);
}

/** The one-time codes anywhere in a message: its text, transcript, quotes and attachments. */
export function codesIn(message: Content): string[] {
  const codes: string[] = [];
  mapTexts(message, (text) => {
    for (const { from, length } of findCodes(text)) codes.push(text.slice(from, from + length));
    return text;
  });
  return codes;
}

/** A code is also masked where it stands bare, as in a button that copies it. */
export function withoutCodes<Message extends Content>(message: Message): Message {
  const found = codesIn(message);
  if (found.length === 0) return message;
  // Anyone can reply with guesses and see which is masked, so all that has a quoted code's shape is.
  const quoted = message.replyTo ? codesIn(message.replyTo) : [];
  const patterns = found.sort((a, b) => b.length - a.length).map((code) => {
    const literal = code.replace(/[$+.]/g, "\\$&").replace(/[\s-]/g, "[\\s-]?");
    return quoted.includes(code) ? literal.replace(/\d/g, "\\d") : literal;
  });
  const bare = new RegExp(`(?<!\\d)(?:${patterns.join("|")})(?!\\d)`, "g");
  return mapTexts(message, (text) => maskCodes(text).replace(bare, (code) => "•".repeat(code.length)));
}
