/** What a send is made of: its text and files, as the messages that will carry them. */
import { badInput } from "../../errors.ts";
import { textFile } from "../../files.ts";
import type { InputOf } from "../../input/fields.ts";
import { checkLength, type Limits } from "../../protocol/limits.ts";
import type { StyledText } from "../../text/markdown.ts";
import type { SEND_INPUT } from "./declarations.ts";
import type { PreparedFile } from "./prepare-files.ts";

export interface Part extends StyledText {
  files: PreparedFile[];
  /** The text, when it goes as a file. */
  textInFile?: string;
}

const NO_TEXT: StyledText = { text: "", markup: [] };

export async function styledText(text: string, markdown: boolean | undefined): Promise<StyledText> {
  if (text.trim() === "") return NO_TEXT;
  if (!markdown) return { text, markup: [] };
  const styled = (await import("../../text/markdown.ts")).parseMarkdown(text);
  if (styled.text.trim() === "") throw badInput("The text is empty once its Markdown is read.", "Leave out --md.");
  return styled;
}

async function textParts(input: InputOf<typeof SEND_INPUT>, limits: Limits): Promise<Part[]> {
  const { text = "", md, overflow } = input;
  const styled = await styledText(text, md);
  const hint = "Shorten it, or add --overflow split or --overflow file.";
  if (!overflow) checkLength("text", styled.text, limits.textLength, hint);
  if (styled.text.length <= limits.textLength) return styled.text === "" ? [] : [{ ...styled, files: [] }];
  if (overflow === "file") {
    const file = textFile(md ? "message.md" : "message.txt", text);
    return [{ ...NO_TEXT, files: [{ kind: "file", file }], textInFile: text }];
  }
  const { splitText } = await import("../../text/split.ts");
  return splitText(styled, limits.textLength).map((part) => ({ ...part, files: [] }));
}

/** The text comes first, and its last part is the caption of the first files. */
export async function compose(input: InputOf<typeof SEND_INPUT>, limits: Limits): Promise<Part[]> {
  const parts = await textParts(input, limits);
  if (!input.file?.length && !input.voice) return parts;
  const { prepareFiles } = await import("./prepare-files.ts");
  for (const files of await prepareFiles(input, limits)) {
    const last = parts.at(-1);
    if (last?.files.length === 0) last.files = files;
    else parts.push({ ...NO_TEXT, files });
  }
  return parts;
}
