/** Comments are read from MAX each time: the archive holds a channel's posts alone. */
import type { Write } from "../../../core/actions/action.ts";
import { type List, wanted } from "../../../core/actions/list.ts";
import type { InputOf } from "../../../core/input/fields.ts";
import type { MessageRecord } from "../../../core/model.ts";
import { oldestFirst } from "../../../core/store/message-row.ts";
import type { Message } from "../../../core/view/values.ts";
import { oneText } from "../../compose/text.ts";
import { mainList, objectOf } from "../../records/fields.ts";
import { performSteps, planInChat } from "../../writes/perform.ts";
import { ask, type BotContext } from "../context.ts";
import { findMessage } from "../find.ts";
import { LARGEST_PAGE } from "../history.ts";
import { whatWasMade } from "../messages/send.ts";
import type { COMMENT_INPUT, EDIT_INPUT, LIST_INPUT, SEND_INPUT } from "./declarations.ts";

type Named = InputOf<typeof COMMENT_INPUT>;

export interface CommentChanged {
  chatId: string;
  postId: string;
  commentId: string;
}

export async function list(context: BotContext, input: InputOf<typeof LIST_INPUT>): Promise<List<Message>> {
  const { memory, view, settings } = context;
  const { chatId } = await findMessage(context, input.chat, input.post);
  const count = wanted(input, settings);
  const found = new Map<string, MessageRecord>();
  let before: number | undefined;
  // Pages overlap by a millisecond, whether or not MAX's bound is inclusive, and end when one brings nothing new.
  while (found.size <= count) {
    const answer = await ask(context, "getComments", { messageId: input.post, count: LARGEST_PAGE, before });
    const page = memory.learnComments(chatId, mainList(answer, "messages"));
    if (page.every(({ id }) => found.has(id))) break;
    for (const comment of page) found.set(comment.id, comment);
    before = Math.min(...page.map(({ time }) => time)) + 1;
  }
  const items = [...found.values()].sort(oldestFirst).slice(-count).map((comment) => view.message(comment));
  return { items, hasMore: found.size > count };
}

export async function show(context: BotContext, { chat, post, comment }: Named): Promise<Message> {
  const { chatId } = await findMessage(context, chat, post);
  const answer = await ask(context, "getCommentById", { messageId: post, commentId: comment });
  return context.view.message(context.memory.learnComments(chatId, [answer])[0]!);
}

export async function send(context: BotContext, input: InputOf<typeof SEND_INPUT>, write: Write) {
  const { view, memory } = context;
  const link = input.replyTo === undefined ? undefined : { type: "reply", mid: input.replyTo };
  const call = {
    id: "sendComment",
    parameters: { messageId: input.post },
    body: { ...await oneText(input), link },
  } as const;
  const step = await planInChat(context, "comments.send", input.chat, call);
  const [answer] = await performSteps(context, write, [step]);
  const read = () => view.messageInChat(memory.learnComments(step.chatId!, [objectOf(answer!.message)])[0]!);
  return { message: whatWasMade(read), sendId: null };
}

export async function edit(
  context: BotContext,
  input: InputOf<typeof EDIT_INPUT>,
  write: Write,
): Promise<CommentChanged> {
  const { chat, post, comment } = input;
  const parameters = { messageId: post, comment_id: comment };
  const step = await planInChat(context, "comments.edit", chat, {
    id: "editComment",
    parameters,
    body: await oneText(input),
  });
  await performSteps(context, write, [step]);
  return { chatId: step.chatId!, postId: post, commentId: comment };
}

export async function remove(
  context: BotContext,
  { chat, post, comment }: Named,
  write: Write,
): Promise<CommentChanged> {
  const parameters = { messageId: post, comment_id: comment };
  const step = await planInChat(context, "comments.delete", chat, { id: "deleteComment", parameters });
  await performSteps(context, write, [step]);
  return { chatId: step.chatId!, postId: post, commentId: comment };
}
