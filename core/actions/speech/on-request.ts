import type { MessageRecord } from "../../model.ts";
import type { AccountContext } from "../context.ts";

/** What `--transcribe` does to a list. Without the flag, nothing of speech is loaded. */
export async function transcribedOnRequest(
  context: AccountContext,
  { transcribe }: { transcribe?: boolean },
  records: MessageRecord[],
): Promise<MessageRecord[]> {
  return transcribe ? await (await import("./transcribe.ts")).withTranscripts(context, records) : records;
}
