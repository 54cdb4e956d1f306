/** What a send is made of: its text, files and buttons, as the messages that will carry them. */
import { badInput } from "../../core/errors.ts";
import { type InputFile, textFile } from "../../core/files.ts";
import type { JsonObject } from "../api/json.ts";
import { keyboardOf } from "./buttons.ts";
import type { Upload } from "./files.ts";
import type { FormattedText } from "./markdown.ts";
import { fits, formatText, oneText, splitWritten, type Written } from "./text.ts";

interface Composed extends Written {
  button?: string[];
  file?: InputFile[];
  asFile?: boolean;
  overflow?: "split" | "file";
}

export interface Part {
  content?: FormattedText;
  uploads: Upload[];
  keyboard?: JsonObject[];
  /** The text, when it goes as a file. */
  textInFile?: string;
}

function textAsFile({ text = "", md, html }: Written): Part {
  const file = textFile(`message.${md ? "md" : html ? "html" : "txt"}`, text);
  return { uploads: [{ type: "file", file, mediaType: "text/plain" }], textInFile: text };
}

async function textParts(input: Composed): Promise<Part[]> {
  if (!input.text?.trim()) return [];
  const overflow = input.overflow && !fits(await formatText(input)) ? input.overflow : undefined;
  if (overflow === "file") return [textAsFile(input)];
  const hint = "Shorten it, or add --overflow split or --overflow file.";
  const texts = overflow ? await splitWritten(input) : [await oneText(input, hint)];
  return texts.map((content) => ({ content, uploads: [] }));
}

const isSound = (uploads: Upload[]) => uploads[0]?.type === "audio";

/** The text comes first, and its last part is the caption of the first files. Sound can carry no buttons. */
export async function compose(input: Composed): Promise<Part[]> {
  const keyboard = keyboardOf(input.button);
  const parts = await textParts(input);
  const groups = input.file?.length ? await (await import("./files.ts")).groupFiles(input.file, input.asFile) : [];
  for (const uploads of groups) {
    const last = parts.at(-1);
    if (last?.uploads.length === 0 && !(isSound(uploads) && keyboard.length > 0)) last.uploads = uploads;
    else parts.push({ uploads });
  }
  if (keyboard.length === 0) return parts;
  const bearer = parts.findLast(({ uploads }) => !isSound(uploads));
  if (!bearer) throw badInput("MAX puts no buttons under sound.", "Add a text to carry them, or use --as-file.");
  bearer.keyboard = keyboard;
  return parts;
}
