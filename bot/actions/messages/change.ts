import type { Write } from "../../../core/actions/action.ts";
import type { Deleted } from "../../../core/actions/sending/delete.ts";
import type { Pinned } from "../../../core/actions/sending/pin.ts";
import { badInput } from "../../../core/errors.ts";
import type { InputOf } from "../../../core/input/fields.ts";
import type { Message } from "../../../core/view/values.ts";
import type { JsonObject } from "../../api/json.ts";
import { keyboardOf } from "../../compose/buttons.ts";
import { oneText, type Written } from "../../compose/text.ts";
import { objectOf, objectsOf, textOf } from "../../records/fields.ts";
import { perform, performSteps, planInChat } from "../../writes/perform.ts";
import { ask, type BotContext } from "../context.ts";
import { fetchMessage, findKnownChat } from "../find.ts";
import type { ANSWER_INPUT, DELETE_INPUT, EDIT_INPUT, PIN_INPUT, UNPIN_INPUT } from "./declarations.ts";

/** An attachment as MAX gives it, in the form in which MAX takes it back. A link's preview is made anew. */
function resent({ type, payload, latitude, longitude }: JsonObject): JsonObject[] {
  const { token } = objectOf(payload);
  if (type === "inline_keyboard" || type === "share") return [];
  if (type === "location") return [{ type, latitude, longitude }];
  if (textOf(token) && type !== "audio") return [{ type, payload: { token } }];
  throw badInput("This message's attachment cannot stand beside buttons.", "Change only the text.");
}

/** A list of attachments replaces all of them, so new buttons go with the files that the message has. */
async function rewriting(
  context: BotContext,
  input: Written & { button?: string[]; noButtons?: boolean },
  messageId: string | undefined,
): Promise<JsonObject> {
  const content = input.text === undefined ? {} : await oneText(input);
  const keyboard = keyboardOf(input.button);
  if (keyboard.length === 0 && !input.noButtons) return { ...content };
  if (messageId === undefined) {
    throw badInput(
      "The message under this button is not known, so new buttons could take its files away.",
      `Take callbacks with \`${context.profile.command} watch\`, or use \`messages edit\`.`,
    );
  }
  const held = objectsOf(objectOf((await fetchMessage(context, messageId)).body).attachments);
  return { ...content, attachments: [...held.flatMap(resent), ...keyboard] };
}

/** An edit is answered with a bare success. It stands even if the new copy cannot be read. */
async function reread(context: BotContext, messageId: string): Promise<void> {
  try {
    context.memory.learnMessages([await fetchMessage(context, messageId)]);
  } catch {
    context.notice("MAX took the edit, but the archive still has the earlier text.");
  }
}

export async function edit(context: BotContext, input: InputOf<typeof EDIT_INPUT>, write: Write) {
  const { view, archive } = context;
  const body = await rewriting(context, input, input.message);
  const call = { id: "editMessage", parameters: { message_id: input.message }, body } as const;
  const step = await planInChat(context, "messages.edit", input.chat, call);
  await performSteps(context, write, [step]);
  await reread(context, input.message);
  const message: Message = view.messageInChat(archive.messages.get(step.chatId!, input.message) ?? step.subject!);
  return { message };
}

export async function remove(context: BotContext, input: InputOf<typeof DELETE_INPUT>, write: Write): Promise<Deleted> {
  const messageIds = [...new Set(input.messages)];
  const steps = [];
  for (const message_id of messageIds) {
    steps.push(
      await planInChat(context, "messages.delete", input.chat, { id: "deleteMessage", parameters: { message_id } }),
    );
  }
  await performSteps(context, write, steps);
  return { chatId: steps[0]!.chatId!, chat: steps[0]!.chatTitle!, messageIds, forEveryone: true };
}

export async function pin(context: BotContext, input: InputOf<typeof PIN_INPUT>, write: Write): Promise<Pinned> {
  const chat = await findKnownChat(context, input.chat);
  // MAX's own default is to notify.
  const body = { message_id: input.message, notify: input.notify ?? false };
  await perform(context, write, { id: "pinMessage", parameters: { chatId: chat.id }, body });
  return { chatId: chat.id, chat: context.view.title(chat), pinnedMessageId: input.message };
}

export async function unpin(context: BotContext, input: InputOf<typeof UNPIN_INPUT>, write: Write): Promise<Pinned> {
  const chat = await findKnownChat(context, input.chat);
  const parameters = { chatId: chat.id };
  if (input.message !== undefined) {
    const { message } = await ask(context, "getPinnedMessage", parameters);
    if (objectOf(objectOf(message).body).mid !== input.message) {
      throw badInput("That is not the pinned message.", "Leave out the id to unpin whichever is.");
    }
  }
  await perform(context, write, { id: "unpinMessage", parameters });
  return { chatId: chat.id, chat: context.view.title(chat), pinnedMessageId: null };
}

export async function answerCallback(context: BotContext, input: InputOf<typeof ANSWER_INPUT>, write: Write) {
  const { callback: callbackId, notification } = input;
  const press = context.memory.press(callbackId);
  const message = await rewriting(context, input, press?.messageId);
  const rewritten = Object.keys(message).length > 0;
  const body = { notification, message: rewritten ? message : undefined };
  await perform(context, write, { id: "answerOnCallback", parameters: { callback_id: callbackId }, body });
  if (rewritten && press?.messageId) await reread(context, press.messageId);
  return { callbackId, chatId: press?.chatId ?? null, rewritten };
}
