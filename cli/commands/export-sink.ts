import { dirname, extname } from "node:path";
import type { CallParameters } from "../../core/actions/client.ts";
import { badInput } from "../../core/errors.ts";
import type { FileSink } from "../../core/files.ts";
import { fileSink } from "../../core/media/save.ts";
import type { Invocation } from "../invocation.ts";

const DOCUMENT = /\.(jsonl|md|markdown)$/i;
/** What people ask of an export by its name, and would not get. */
const OTHER_FORMAT = /\.(csv|html?|pdf|docx?|xlsx?)$/i;

function stdoutSink({ out }: Invocation): FileSink {
  return async ({ bytes }) => {
    const decoder = new TextDecoder();
    let size = 0;
    for await (const chunk of bytes) {
      out.printVerbatim(decoder.decode(chunk, { stream: true }));
      size += chunk.length;
    }
    return { path: "-", size };
  };
}

/** Where an export goes: stdout for `-`, a folder, or a named file with its attachments beside it. */
export function exportSink(cli: Invocation, output: string | undefined, given: CallParameters): FileSink {
  if (output === "-") {
    if (!given.withFiles && cli.out.format === "text") return stdoutSink(cli);
    throw badInput("--output - leaves no room for files or for a report in JSON.", "Give --output a file or a folder.");
  }
  if (output === undefined) return fileSink(output);
  if (given.format === undefined && OTHER_FORMAT.test(output)) {
    throw badInput(
      `An export cannot be ${extname(output)}.`,
      "Name the file .md for a page to read, or .jsonl for data.",
    );
  }
  if (!DOCUMENT.test(output)) return fileSink(given.split || given.withFiles ? `${output}/` : output);
  if (given.split) throw badInput("--split writes many files, and --output names one.", "Give --output a folder.");
  const [document, beside] = [fileSink(output), fileSink(`${dirname(output)}/`)];
  return (file) => (file.folder === undefined ? document : beside)(file);
}
