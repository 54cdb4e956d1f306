import { badInput } from "../../core/errors.ts";
import { TEXT_LIMIT } from "../api/bodies.ts";
import type { FormattedText } from "./markdown.ts";

export interface Written {
  text?: string;
  md?: boolean;
  html?: boolean;
}

export async function formatText({ text = "", md, html }: Written): Promise<FormattedText> {
  if (md) return (await import("./markdown.ts")).formatMarkdown(text);
  return html ? { text, format: "html" } : { text };
}

/** How MAX counts is unknown, so this counts UTF-16 units, of which there are never fewer. */
export function fits({ text }: FormattedText): boolean {
  return text.length <= TEXT_LIMIT;
}

/** A text for one message. */
export async function oneText(written: Written, hint = "Shorten it."): Promise<FormattedText> {
  const formatted = await formatText(written);
  if (fits(formatted)) return formatted;
  const { text, format } = formatted;
  throw badInput(
    `The text has ${text.length} characters${format ? " with its markup" : ""}, and MAX takes ${TEXT_LIMIT}.`,
    hint,
  );
}

export async function splitWritten({ text = "", md, html }: Written): Promise<FormattedText[]> {
  if (html) throw badInput("An HTML text cannot be split without breaking its tags.", "Use --md, or --overflow file.");
  if (md) return (await import("./markdown.ts")).splitMarkdown(text, TEXT_LIMIT);
  const { splitText } = await import("../../core/text/split.ts");
  return splitText({ text, markup: [] }, TEXT_LIMIT).map(({ text }) => ({ text }));
}
