import { buffer } from "node:stream/consumers";
import { badInput, isTurnedDown, MaxError } from "../../errors.ts";
import type { InputOf } from "../../input/fields.ts";
import type { ModelId } from "../../media/speech/models.ts";
import { type Transcribe, withTranscriber } from "../../media/speech/transcriber.ts";
import type { MessageRecord } from "../../model.ts";
import type { Message } from "../../view/values.ts";
import { accountFiles } from "../attachments/account-files.ts";
import { attachmentsOf, fetchAttachment, type HeldAttachment } from "../attachments/attachments.ts";
import { type AccountContext, online } from "../context.ts";
import { findChat } from "../find.ts";
import { findMessage } from "../messages/read.ts";
import { fetchMessage } from "../sending/target.ts";
import type { TRANSCRIBE_INPUT } from "./declarations.ts";

const MAX_VOICE_BYTES = 32 * 2 ** 20;

/** What can be wrong with one recording while the next is fine. */
const OWN_FAULTS = ["not_found", "provider_error", "validation_error", "invalid_response", "permission_error"];

function voiceOf({ view }: AccountContext, record: MessageRecord): HeldAttachment | undefined {
  return attachmentsOf(view, record).find(({ attachment }) => attachment.kind === "voice");
}

function requireVoice(context: AccountContext, record: MessageRecord): HeldAttachment {
  const voice = voiceOf(context, record);
  if (voice) return voice;
  throw badInput(`Message ${record.id} is not a voice message.`, "Check the message id.");
}

/** The archive's link saves a request, unless it has expired. */
async function recordingOf(context: AccountContext, record: MessageRecord): Promise<Uint8Array> {
  const fetchFrom = (message: MessageRecord) =>
    fetchAttachment(
      context,
      accountFiles(context),
      requireVoice(context, message),
      MAX_VOICE_BYTES,
      ({ bytes }) => buffer(bytes),
    );
  try {
    return await fetchFrom(record);
  } catch (error) {
    if (!isTurnedDown(error)) throw error;
    return await fetchFrom((await fetchMessage(context, record.chatId, record.id)).message);
  }
}

async function hear(context: AccountContext, record: MessageRecord, transcribe: Transcribe): Promise<string> {
  const transcript = await transcribe(await recordingOf(context, record), (milliseconds) => {
    const { attachment } = requireVoice(context, record);
    const length = attachment.kind === "voice" ? attachment.durationMs : undefined;
    const [done, total] = [Math.round(milliseconds / 1000), length && Math.ceil(length / 1000)];
    context.progress({ label: "Transcribing", done, total, unit: "seconds" });
  });
  context.archive.messages.setTranscript(record.chatId, record.id, transcript);
  return transcript;
}

/** Another caller may have made it while this one waited for the engine. */
function storedTranscript({ archive }: AccountContext, { chatId, id }: MessageRecord): string | undefined {
  return archive.messages.get(chatId, id)?.transcript;
}

function withEngine<Result>(
  context: AccountContext,
  model: ModelId | undefined,
  use: (transcribe: Transcribe) => Promise<Result>,
) {
  const { profile, settings, signal } = context;
  return withTranscriber({ profile, model: model ?? settings.transcribeModel, signal }, use);
}

/** A voice message with its transcript: the stored one, unless a model is named. */
export async function transcribeRecord(
  context: AccountContext,
  record: MessageRecord,
  model?: ModelId,
): Promise<MessageRecord> {
  requireVoice(context, record);
  const stored = () => model ? undefined : storedTranscript(context, record);
  if (stored() === undefined) online(context);
  const transcript = stored() ??
    await withEngine(context, model, async (transcribe) => stored() ?? await hear(context, record, transcribe));
  return { ...record, transcript };
}

/** The same messages, the voice ones with transcripts. A recording that cannot be heard costs only its own. */
export async function withTranscripts(context: AccountContext, records: MessageRecord[]): Promise<MessageRecord[]> {
  const unheard = records.filter((record) => record.transcript === undefined && voiceOf(context, record));
  if (unheard.length === 0) return records;
  if (!context.link) {
    context.notice(
      `Voice messages without a transcript: ${unheard.length}. They can be fetched only without --offline.`,
    );
    return records;
  }
  const transcripts = new Map<MessageRecord, string>();
  await withEngine(context, undefined, async (transcribe) => {
    for (const record of unheard) {
      try {
        transcripts.set(record, storedTranscript(context, record) ?? await hear(context, record, transcribe));
      } catch (error) {
        if (!(error instanceof MaxError && OWN_FAULTS.includes(error.code))) throw error;
        context.notice(`Message ${record.id} was not transcribed. ${error.message}`);
      }
    }
  });
  return records.map((record) => transcripts.has(record) ? { ...record, transcript: transcripts.get(record) } : record);
}

export async function transcribeMessage(
  context: AccountContext,
  input: InputOf<typeof TRANSCRIBE_INPUT>,
): Promise<Message> {
  const chat = await findChat(context, input.chat);
  const record = await findMessage(context, chat.id, input.message);
  return context.view.message(await transcribeRecord(context, record, input.model));
}
