import type { Write } from "../../core/actions/action.ts";
import { toMaxError } from "../../core/errors.ts";
import { Guard } from "../../core/policy/guard.ts";
import type { Permit } from "../../core/policy/permit.ts";
import { type BotContext, online } from "../actions/context.ts";
import { findChat, inAnotherChat } from "../actions/find.ts";
import type { JsonObject } from "../api/json.ts";
import type { WriteId } from "../api/operations.ts";
import type { Call } from "../api/request.ts";
import { objectOf } from "../records/fields.ts";
import { readUpdates } from "../records/updates.ts";
import { type CallStep, planCall } from "./plan.ts";

/** Keeps the archive in step with what a write did. */
function noteEffect({ memory, archive }: BotContext, { call, chatId }: CallStep, answer: JsonObject): void {
  const { message_id, user_id } = call.parameters;
  if (call.id === "sendMessage") {
    const [sent] = memory.learnMessages([objectOf(answer.message)]);
    if (user_id !== undefined) memory.noteChat({ id: sent!.chatId, kind: "dialog", partnerId: String(user_id) });
  }
  if (call.id === "deleteMessage" && chatId) archive.messages.remove(chatId, [String(message_id)], { erase: true });
  if (call.id === "editChat") memory.learnChat(answer);
  if (call.id === "leaveChat") archive.chats.update(chatId!, { left: true });
  if (call.id === "getUpdates") memory.learnUpdates(readUpdates(answer).updates);
}

export async function commitCall(context: BotContext, permit: Permit, step: CallStep): Promise<JsonObject> {
  const answer = await online(context).write(permit, step.call, context, step.chatId);
  try {
    noteEffect(context, step, answer);
  } catch (error) {
    // Reported as a failure, the write would be made again.
    context.notice(`MAX did it, but the archive could not be updated. ${toMaxError(error).message}`);
  }
  return answer;
}

export function performSteps(context: BotContext, write: Write, steps: readonly CallStep[]): Promise<JsonObject[]> {
  return write(steps, (permit, step) => commitCall(context, permit, step));
}

export async function perform(context: BotContext, write: Write, call: Call<WriteId>): Promise<JsonObject> {
  const [answer] = await performSteps(context, write, [await planCall(context, call)]);
  return answer!;
}

/** Plans a call that names only a message, and refuses it unless MAX puts that message in the chat that was named. */
export async function planInChat(
  context: BotContext,
  action: string,
  typedChat: string,
  call: Call<WriteId>,
): Promise<CallStep> {
  const step = await planCall(context, call);
  // After the plan, since MAX's answer may be what makes a person's dialog known.
  const named = await findChat(context, typedChat);
  return step.chatId === named.id ? step : new Guard(context.data).refuse({ ...step, action }, inAnotherChat(context));
}
