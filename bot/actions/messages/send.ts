import type { Write } from "../../../core/actions/action.ts";
import { toMaxError } from "../../../core/errors.ts";
import type { InputOf } from "../../../core/input/fields.ts";
import type { Permit } from "../../../core/policy/permit.ts";
import type { Message } from "../../../core/view/values.ts";
import { lostAnswer } from "../../api/failures.ts";
import type { JsonObject } from "../../api/json.ts";
import type { Upload } from "../../compose/files.ts";
import { compose } from "../../compose/message.ts";
import { objectOf, objectsOf } from "../../records/fields.ts";
import { readMessage } from "../../records/messages.ts";
import { commitCall } from "../../writes/perform.ts";
import { type CallStep, planCall } from "../../writes/plan.ts";
import type { BotContext } from "../context.ts";
import { findChat, findMessage, type NamedChat } from "../find.ts";
import type { FORWARD_INPUT, SEND_INPUT } from "./declarations.ts";

export interface Sent {
  message: Message;
  /** The Bot API has no way to repeat a send safely. */
  sendId: null;
  /** Every message, when the send took several. `message` is then the first. */
  parts?: Message[];
}

type SendStep = CallStep & { uploads?: Upload[] };

const JOURNAL_KINDS = { image: "photo", video: "video", audio: "voice", file: "file" };

function addressOf({ id, personId }: NamedChat): JsonObject {
  return personId === undefined ? { chat_id: id } : { user_id: personId };
}

/** Reads what MAX says it has made. An answer that cannot be read must not pass for a refusal. */
export function whatWasMade<Made>(read: () => Made): Made {
  try {
    return read();
  } catch (error) {
    throw lostAnswer(toMaxError(error));
  }
}

async function deliver(context: BotContext, permit: Permit, step: SendStep): Promise<{ message: Message }> {
  const { call, uploads = [] } = step;
  const files = [];
  for (const upload of uploads) files.push(await (await import("./upload.ts")).uploadFile(context, permit, upload));
  const body = files.length === 0
    ? call.body
    : { ...call.body, attachments: [...files, ...objectsOf(call.body.attachments)] };
  const answer = await commitCall(context, permit, { ...step, call: { ...call, body } });
  return { message: whatWasMade(() => context.view.messageInChat(readMessage(objectOf(answer.message)).message)) };
}

async function sendAll(context: BotContext, write: Write, steps: SendStep[]): Promise<Sent> {
  const messages = (await write(steps, (permit, step) => deliver(context, permit, step))).map(({ message }) => message);
  return { message: messages[0]!, sendId: null, parts: messages.length > 1 ? messages : undefined };
}

export async function send(context: BotContext, input: InputOf<typeof SEND_INPUT>, write: Write): Promise<Sent> {
  const { replyTo, silent, noPreview } = input;
  const parts = await compose(input);
  const parameters = {
    ...addressOf(await findChat(context, input.chat)),
    disable_link_preview: noPreview || undefined,
  };
  const steps: SendStep[] = [];
  for (const { content, uploads, keyboard, textInFile } of parts) {
    const link = replyTo !== undefined && steps.length === 0 ? { type: "reply", mid: replyTo } : undefined;
    const body = { ...content, attachments: keyboard, link, notify: silent ? false : undefined };
    const step = await planCall(context, { id: "sendMessage", parameters, body });
    steps.push({
      ...step,
      uploads,
      attachments: uploads.map(({ type, file: { name, size } }) => ({ kind: JOURNAL_KINDS[type], name, size })),
      details: { ...step.details, ...textInFile && { "the file's text": textInFile } },
    });
  }
  return await sendAll(context, write, steps);
}

export async function forward(context: BotContext, input: InputOf<typeof FORWARD_INPUT>, write: Write): Promise<Sent> {
  const { id: mid } = await findMessage(context, input.chat, input.message);
  const body = { link: { type: "forward", mid }, notify: input.silent ? false : undefined };
  const parameters = addressOf(await findChat(context, input.to));
  return await sendAll(context, write, [await planCall(context, { id: "sendMessage", parameters, body })]);
}
