import { badInput } from "../../core/errors.ts";
import type { JsonObject } from "../api/json.ts";

const SYNTAX = 'Write a row as "Yes=payload | Site=https://example.com". Other kinds are =@contact, =@location, ' +
  "=@message, =@copy:text and =@app:bot. A backslash keeps a | or = as text.";

const MOST_ROWS = 30;
/** A row holds seven buttons, or three if one is of these types. */
const WIDE = ["link", "open_app", "request_contact", "request_geo_location"];

function meaningOf(value: string): JsonObject {
  if (/^(https?|max):\/\//i.test(value)) return { type: "link", url: value };
  if (!value.startsWith("@")) return { type: "callback", payload: value };
  if (value === "@contact") return { type: "request_contact" };
  if (value === "@location") return { type: "request_geo_location" };
  if (value === "@message") return { type: "message" };
  if (value.startsWith("@copy:")) return { type: "clipboard", payload: value.slice("@copy:".length) };
  if (value.startsWith("@app:")) return { type: "open_app", web_app: value.slice("@app:".length) };
  throw badInput("A button's value starts with @ but names no kind of button.", SYNTAX);
}

function parseButton(typed: string): JsonObject {
  const [label = "", ...rest] = typed.split(/(?<!\\)=/);
  const [text = "", value = ""] = [label, rest.join("=")].map((part) => part.replace(/\\([|=])/g, "$1").trim());
  if (text === "") throw badInput("A button has no label.", SYNTAX);
  return { text, ...value === "" ? { type: "callback", payload: text } : meaningOf(value) };
}

function parseRow(typed: string): JsonObject[] {
  const buttons = typed.split(/(?<!\\)\|/).map(parseButton);
  const room = buttons.some(({ type }) => WIDE.includes(String(type))) ? 3 : 7;
  if (buttons.length <= room) return buttons;
  throw badInput(`A row has ${buttons.length} buttons, and one like it holds ${room}.`, "Each --button is a new row.");
}

/** The keyboard attachment for the typed rows, if there are any. */
export function keyboardOf(rows: readonly string[] = []): JsonObject[] {
  if (rows.length > MOST_ROWS) throw badInput(`A keyboard has at most ${MOST_ROWS} rows.`, "Join buttons with |.");
  return rows.length === 0 ? [] : [{ type: "inline_keyboard", payload: { buttons: rows.map(parseRow) } }];
}
