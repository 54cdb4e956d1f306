import { MaxError, mayHaveArrived } from "../../errors.ts";
import type { InputOf } from "../../input/fields.ts";
import type { ChatRecord, MessageRecord } from "../../model.ts";
import type { Permit } from "../../policy/permit.ts";
import type { Step } from "../../policy/step.ts";
import { type OutgoingAttachment, type OutgoingMessage, sendMessage } from "../../protocol/operations/messages.ts";
import { SECOND } from "../../text/time.ts";
import type { Message } from "../../view/values.ts";
import type { Write } from "../action.ts";
import { type AccountContext, online } from "../context.ts";
import { findChat } from "../find.ts";
import { findMessage } from "../messages/read.ts";
import { detailsOf, inChat, linksPreview, messagePreview } from "../preview.ts";
import { compose, type Part } from "./compose.ts";
import type { SEND_INPUT } from "./declarations.ts";
import { nextSendId, otherSendsId, sentBefore, withRepeatHint, withResumeHint } from "./send-id.ts";
import { keepSent } from "./target.ts";

export interface Sent {
  message: Message;
  sendId: string;
  /** Every message, when the send took several. `message` is then the first. */
  parts?: Message[];
}

type SendInput = InputOf<typeof SEND_INPUT>;
type SendStep = Step & { sendId: string; files: Part["files"]; request: OutgoingMessage };

async function plan(context: AccountContext, input: SendInput, chat: ChatRecord, parts: Part[], sendId: string) {
  const { view } = context;
  const { silent, atTime } = input;
  const answered = input.replyTo === undefined ? undefined : await findMessage(context, chat.id, input.replyTo);
  return parts.map(({ text, markup, files, textInFile }, index): SendStep => {
    const cid = Number(sendId) + index;
    const replyTo = index === 0 ? answered : undefined;
    // A second apart, so that the parts leave in order.
    const scheduledAt = atTime === undefined ? undefined : atTime + index * SECOND;
    return {
      summary: scheduledAt === undefined ? "Send a message" : "Schedule a message",
      ...inChat(view, chat),
      text,
      attachments: files.map(({ kind, file: { name, size } }) => ({ kind, name, size })),
      details: detailsOf({
        "in reply to": replyTo && messagePreview(view, replyTo),
        links: linksPreview({ markup }),
        silent: silent && "yes",
        "the file's text": textInFile,
      }),
      leavesAt: scheduledAt,
      slots: 1,
      sendId: String(cid),
      files,
      request: { chatId: chat.id, cid, text, markup, silent, scheduledAt, replyToId: replyTo?.id },
    };
  });
}

/** The journal holds no text, so only the message itself shows whether a repeated id was another send's. */
function checkIsSame({ view }: AccountContext, message: MessageRecord, { request }: SendStep): void {
  const [made, asked] = [message.text.trim(), request.text.trim()];
  // Comparing the characters of a masked text would answer guesses at its code.
  const isSameText = view.withholds(message) ? made.length === asked.length : made === asked;
  if (message.chatId !== request.chatId || (message.editedAt === undefined && !isSameText)) throw otherSendsId();
}

/** The message that an earlier try of this step is known to have made. */
async function madeBefore(context: AccountContext, step: SendStep): Promise<Message | undefined> {
  const id = sentBefore(context, step)?.messageId;
  if (id === undefined) return undefined;
  const { chatId } = step.request;
  const earlier = context.archive.messages.get(chatId, id) ?? await findMessage(context, chatId, id);
  checkIsSame(context, earlier, step);
  return context.view.messageInChat(earlier);
}

async function deliver(context: AccountContext, permit: Permit, { request, files }: SendStep) {
  const post = (attachments?: OutgoingAttachment[]) =>
    online(context).write(permit, sendMessage, { ...request, attachments }, context);
  if (files.length === 0) return await post();
  return await (await import("./upload-file.ts")).sendWithFiles(context, permit, files, post);
}

export async function send(context: AccountContext, input: SendInput, write: Write): Promise<Sent> {
  const parts = await compose(input, online(context).limits);
  const chat = await findChat(context, input.chat);
  const sendId = input.sendId ?? nextSendId(context, parts.length);
  const steps = await plan(context, input, chat, parts, sendId);
  const isRepeat = input.sendId !== undefined;

  const made = new Map<SendStep, Message>();
  for (const step of isRepeat ? steps : []) {
    const earlier = await madeBefore(context, step);
    if (earlier) made.set(step, earlier);
  }
  try {
    await write(steps.filter((step) => !made.has(step)), async (permit, step) => {
      const sent = await deliver(context, permit, step);
      if (isRepeat) checkIsSame(context, sent.message, step);
      const message = keepSent(context, chat, sent);
      made.set(step, message);
      return { message };
    });
  } catch (error) {
    if (!(error instanceof MaxError)) throw error;
    if (input.atTime !== undefined) {
      const hint = `Look at \`max messages scheduled ${chat.id}\` before trying again.`;
      throw mayHaveArrived(error) ? error.with({ hint }) : error;
    }
    const isPartly = steps.length > 1 && made.size > 0;
    throw isPartly ? withResumeHint(error, sendId) : withRepeatHint(error, sendId);
  }
  const messages = steps.map((step) => made.get(step)!);
  return { message: messages[0]!, sendId, parts: messages.length > 1 ? messages : undefined };
}
