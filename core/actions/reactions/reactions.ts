import type { InputOf, MESSAGE_INPUT } from "../../input/fields.ts";
import type { Reactions } from "../../model.ts";
import { addReaction, readReactions, removeReaction } from "../../protocol/operations/reactions.ts";
import type { Write } from "../action.ts";
import { type AccountContext, online } from "../context.ts";
import { findChat } from "../find.ts";
import type { List } from "../list.ts";
import { findMessage } from "../messages/read.ts";
import { detailsOf, inChat, messagePreview } from "../preview.ts";

export interface Reaction {
  emoji: string;
  count: number;
  /** This account's is among them. */
  own: boolean;
}

type MessageInput = InputOf<typeof MESSAGE_INPUT>;

function listOf({ counts, own }: Reactions): List<Reaction> {
  return { items: counts.map((one) => ({ ...one, own: one.emoji === own })), hasMore: false };
}

export async function listReactions(context: AccountContext, input: MessageInput): Promise<List<Reaction>> {
  const link = online(context);
  const chat = await findChat(context, input.chat);
  const { id } = await findMessage(context, chat.id, input.message);
  return listOf((await link.read(readReactions, { chatId: chat.id, messageIds: [id] }, context)).get(id)!);
}

/** Without an emoji, takes the caller's reaction back. */
export async function react(
  context: AccountContext,
  input: MessageInput & { emoji?: string },
  write: Write,
): Promise<List<Reaction>> {
  const { view } = context;
  const { emoji } = input;
  const link = online(context);
  const chat = await findChat(context, input.chat);
  const message = await findMessage(context, chat.id, input.message);
  const address = { chatId: chat.id, messageId: message.id };
  const step = {
    summary: emoji ? "React to a message" : "Take a reaction back",
    ...inChat(view, chat),
    details: detailsOf({ reaction: emoji, message: messagePreview(view, message) }),
    slots: 0,
  };
  const [reactions] = await write(
    [step],
    (permit) =>
      emoji
        ? link.write(permit, addReaction, { ...address, emoji }, context)
        : link.write(permit, removeReaction, address, context),
  );
  return listOf(reactions!);
}
