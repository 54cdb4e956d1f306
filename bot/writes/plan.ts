/** Turns any writing call into the step that the guard judges. Commands and `bot api` alike come through here. */
import { messagePreview } from "../../core/actions/preview.ts";
import { badInput, MaxError } from "../../core/errors.ts";
import { type ChatRecord, isChatId, type MessageRecord } from "../../core/model.ts";
import { ChatList } from "../../core/policy/chat-lists.ts";
import type { Step } from "../../core/policy/step.ts";
import { ask, type BotContext } from "../actions/context.ts";
import { chatById, dialogWith, fetchMessage, nameChats } from "../actions/find.ts";
import { type JsonObject, writeJson } from "../api/json.ts";
import { operation, type WriteId } from "../api/operations.ts";
import { type Call, checkCall, type CheckedCall } from "../api/request.ts";
import { objectOf, objectsOf, textOf } from "../records/fields.ts";
import { messageIn, wordsOf } from "./words.ts";

export interface CallStep extends Step {
  call: CheckedCall<WriteId>;
  subject?: MessageRecord;
}

interface Subject {
  /** Absent when it cannot be established. */
  chat?: ChatRecord;
  /** The message that is changed or commented on. */
  message?: MessageRecord;
}

async function messageSubject(
  context: BotContext,
  { message_id, messageId, comment_id }: JsonObject,
): Promise<Subject> {
  const answer = await fetchMessage(context, message_id ?? messageId);
  if (textOf(objectOf(answer.recipient).chat_id) === undefined) return {};
  const [message] = context.memory.learnMessages([answer]) as [MessageRecord];
  const chat = chatById(context, message.chatId);
  if (comment_id === undefined) return { chat, message };
  // MAX may not check that the comment is under this post, which would make any listed channel a way in.
  const comment = await ask(context, "getCommentById", { messageId, commentId: comment_id });
  const { chat_id, post_id } = objectOf(comment.recipient);
  if ((chat_id ?? chat.id) !== chat.id || (post_id ?? messageId) !== messageId) {
    throw badInput("That comment is not under that post.", `See \`${context.profile.command} comments list\`.`);
  }
  return { chat, message: context.memory.learnComments(chat.id, [comment])[0] };
}

async function subjectOf(context: BotContext, { id, parameters, body }: CheckedCall<WriteId>): Promise<Subject> {
  const inChat = (chatId: string, messageId: unknown) => ({
    chat: chatById(context, chatId),
    message: context.archive.messages.get(chatId, String(messageId)),
  });
  switch (operation(id).write!.target) {
    case "chat":
      return inChat(String(parameters.chatId), body.message_id ?? body.pin);
    case "recipient": {
      const { chat_id, user_id } = parameters;
      return {
        chat: user_id === undefined ? chatById(context, String(chat_id)) : dialogWith(context, String(user_id)),
      };
    }
    case "message":
      return await messageSubject(context, parameters);
    case "callback": {
      const press = context.memory.press(String(parameters.callback_id));
      return press ? inChat(press.chatId, press.messageId) : {};
    }
    default:
      return {};
  }
}

/** A forward copies content out of another chat, so the owner sees it, and an agent forwards only what it can read. */
async function forwardDetails(context: BotContext, mid: unknown): Promise<Record<string, string>> {
  const { view, memory } = context;
  const [source] = memory.learnMessages([await fetchMessage(context, mid)]) as [MessageRecord];
  if (view.withholds(source)) {
    throw new MaxError("permission_error", "That message holds a one-time code, so an agent cannot forward it.", {
      hint: "The owner can forward it from their own terminal.",
    });
  }
  return {
    from: `${view.title(chatById(context, source.chatId))} (${source.chatId})`,
    content: messagePreview(view, source),
  };
}

/** A row to a line, each button with all that it does. */
function keyboardText({ payload }: JsonObject): string {
  const buttonText = ({ text, type, ...rest }: JsonObject) => `[${text}] ${[type, ...Object.values(rest)].join(" ")}`;
  return (objectOf(payload).buttons as JsonObject[][]).map((row) => row.map(buttonText).join(", ")).join("\n");
}

/** All of the request that the step does not show otherwise, apart from a webhook's secret. */
function requestDetails({ id, parameters, body }: CheckedCall<WriteId>): Record<string, string> {
  const { chatId: _, chat_id: __, ...named } = parameters;
  const { message, ...outer } = body;
  const { text: _text, ...fields } = { ...named, ...outer, ...messageIn(id, body) } as JsonObject;
  const attachments = objectsOf(fields.attachments);
  if (attachments.length === 1 && attachments[0]!.type === "inline_keyboard") {
    delete fields.attachments;
    fields.buttons = keyboardText(attachments[0]!);
  }
  if (message) fields.rewrites = "the message under the button";
  if (fields.secret) fields.secret = "(set)";
  const shown = (value: unknown) => typeof value === "object" ? writeJson(value!) : String(value);
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, shown(value)]));
}

/** What counts for an account counts for a bot: what makes or changes a message, a pin that notifies, a new member. */
function slotsOf({ id, body }: CheckedCall<WriteId>): number {
  if (id === "addMembers") return (body.user_ids as unknown[]).length;
  if (id === "answerOnCallback") return Number(body.message !== undefined);
  if (id === "pinMessage" || body.pin !== undefined) return Number(body.notify !== false);
  return Number(operation(id).write!.paced === true);
}

/** Each new member's dialog, in the spelling that the recipient list has, if it has one. */
function newMemberDialogs(context: BotContext, { id, body }: CheckedCall<WriteId>): string[] | undefined {
  if (id !== "addMembers") return undefined;
  const listed = new ChatList(context.data.facts, "recipients").ids;
  return (body.user_ids as bigint[]).map((person) =>
    listed?.includes(`user:${person}`) ? `user:${person}` : dialogWith(context, String(person)).id
  );
}

/** The message that a reply quotes, if the archive has it. */
function replyDetails({ view, archive }: BotContext, chat: ChatRecord | undefined, link: JsonObject) {
  const quoted = chat && link.type === "reply" ? archive.messages.get(chat.id, String(link.mid)) : undefined;
  return quoted && { "in reply to": messagePreview(view, quoted) };
}

export async function planCall(context: BotContext, given: Call<WriteId>): Promise<CallStep> {
  const { view, caller, settings } = context;
  const call = checkCall(given);
  if (call.id === "subscribe" && view.masksCodes) {
    throw new MaxError("permission_error", "A webhook would be sent the one-time codes that are kept from an agent.", {
      hint: "The owner can set it from their own terminal.",
    });
  }
  const { summary, write } = operation(call.id);
  const words = wordsOf(call.id, call.body);
  const { chat, message } = await subjectOf(context, call);
  // Only an owner who is asked to approve needs a title, so nobody else waits for one.
  if (chat && isChatId(chat.id) && (caller.confirm || settings.confirm)) await nameChats(context, [chat]);
  const { text, link, attachments } = messageIn(call.id, call.body);
  const member = call.parameters.user_id ?? call.parameters.userId;
  const details = {
    ...member !== undefined && { person: view.name(String(member)) },
    ...message && { message: messagePreview(view, message) },
    ...words.includes("forward") && await forwardDetails(context, objectOf(link).mid),
    ...replyDetails(context, chat, objectOf(link)),
    ...requestDetails(call),
  };
  return {
    call,
    subject: message,
    summary,
    words,
    kind: write!.target === "none" ? "account" : undefined,
    chatId: chat?.id,
    chatTitle: chat && view.title(view.chatRecord(chat.id) ?? chat),
    chatAliases: chat?.partnerId === undefined ? [] : [`user:${chat.partnerId}`],
    dialogIds: newMemberDialogs(context, call),
    text: textOf(text),
    attachments: objectsOf(attachments).filter(({ type }) => type !== "inline_keyboard")
      .map(({ type }) => ({ kind: String(type), name: "", size: 0 })),
    details,
    slots: slotsOf(call),
  };
}
