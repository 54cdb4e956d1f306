import { dirname, extname } from "node:path";
import type { CallParameters } from "../../core/actions/client.ts";
import { badInput } from "../../core/errors.ts";
import type { FileSink } from "../../core/files.ts";
import { fileSink } from "../../core/media/save.ts";
import type { Invocation } from "../invocation.ts";

const FORMATS = new Map([[".jsonl", "jsonl"], [".md", "markdown"]]);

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
  const named = FORMATS.get(extname(output).toLowerCase());
  if (named === undefined) return fileSink(given.split || given.withFiles ? `${output}/` : output);
  if (given.split) throw badInput("--split writes many files, and --output names one.", "Give --output a folder.");
  if (given.format === undefined && named !== "jsonl") {
    throw badInput(`${output} would hold JSONL.`, `Add --format ${named}.`);
  }
  const [document, beside] = [fileSink(output), fileSink(`${dirname(output)}/`)];
  return (file) => (file.folder === undefined ? document : beside)(file);
}
