import type { InputOf } from "../../input/fields.ts";
import type { MessageRecord } from "../../model.ts";
import type { AccountContext } from "../context.ts";
import { findChat } from "../find.ts";
import type { List } from "../list.ts";
import { fetchMessage } from "../sending/target.ts";
import { accountFiles } from "./account-files.ts";
import { attachmentsOf, pickAttachments, saveAttachments, type SavedAttachment } from "./attachments.ts";
import type { ATTACHMENT_INPUT } from "./declarations.ts";
import { type OpenedAttachment, readAttachment } from "./open.ts";

type AttachmentInput = InputOf<typeof ATTACHMENT_INPUT>;

/** From MAX rather than the archive, where links may have expired and votes changed. */
async function freshMessage(context: AccountContext, input: AttachmentInput): Promise<MessageRecord> {
  const chat = await findChat(context, input.chat);
  return (await fetchMessage(context, chat.id, input.message)).message;
}

export async function downloadMessage(context: AccountContext, input: AttachmentInput): Promise<List<SavedAttachment>> {
  const source = accountFiles(context);
  const message = await freshMessage(context, input);
  return await saveAttachments(context, source, pickAttachments(context.view, message, input.number));
}

async function transcriptOf(context: AccountContext, message: MessageRecord): Promise<string | undefined> {
  const { transcribeRecord } = await import("../speech/transcribe.ts");
  return context.view.message(await transcribeRecord(context, message)).transcript;
}

export async function openAttachment(context: AccountContext, input: AttachmentInput): Promise<OpenedAttachment> {
  const source = accountFiles(context);
  const message = await freshMessage(context, input);
  const held = pickAttachments(context.view, message, input.number)[0]!;
  const content = held.attachment.kind === "voice"
    ? { text: await transcriptOf(context, message) }
    : await readAttachment(context, source, held);
  return {
    attachment: held.shown,
    number: held.number,
    count: attachmentsOf(context.view, message).length,
    ...content,
  };
}
