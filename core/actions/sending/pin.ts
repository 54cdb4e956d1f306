import { badInput } from "../../errors.ts";
import type { InputOf } from "../../input/fields.ts";
import type { ChatRecord } from "../../model.ts";
import { pinMessage, unpinMessage } from "../../protocol/operations/chats.ts";
import type { Write } from "../action.ts";
import { type AccountContext, online } from "../context.ts";
import { findChat } from "../find.ts";
import { findMessage } from "../messages/read.ts";
import type { PIN_INPUT, UNPIN_INPUT } from "./declarations.ts";
import { inChat, messagePreview } from "./preview.ts";

export interface Pinned {
  chatId: string;
  chat: string;
  pinnedMessageId: string | null;
}

async function findGroup(context: AccountContext, typed: string): Promise<ChatRecord> {
  const chat = await findChat(context, typed);
  if (chat.kind === "group" || chat.kind === "channel") return chat;
  throw badInput("MAX pins messages only in groups and channels.", "To keep a message at hand, forward it to chat 0.");
}

export async function pin(context: AccountContext, input: InputOf<typeof PIN_INPUT>, write: Write): Promise<Pinned> {
  const { view, archive } = context;
  const { notify = false } = input;
  const chat = await findGroup(context, input.chat);
  const message = await findMessage(context, chat.id, input.message);
  const step = {
    summary: notify ? "Pin a message and notify the members" : "Pin a message quietly",
    ...inChat(view, chat),
    details: { message: messagePreview(view, message) },
    slots: notify ? 1 : 0,
  };
  await write([step], async (permit) => {
    await online(context).write(permit, pinMessage, { chatId: chat.id, messageId: message.id, notify }, context);
    archive.chats.update(chat.id, { pinnedMessageId: message.id });
  });
  return { chatId: chat.id, chat: view.title(chat), pinnedMessageId: message.id };
}

export async function unpin(
  context: AccountContext,
  input: InputOf<typeof UNPIN_INPUT>,
  write: Write,
): Promise<Pinned> {
  const { view, archive } = context;
  const chat = await findGroup(context, input.chat);
  if (input.message !== undefined && chat.pinnedMessageId && input.message !== chat.pinnedMessageId) {
    throw badInput(`The pinned message is another one, ${chat.pinnedMessageId}.`, "Leave out the id to unpin that.");
  }
  await write([{ summary: "Unpin the pinned message", ...inChat(view, chat), slots: 0 }], async (permit) => {
    await online(context).write(permit, unpinMessage, { chatId: chat.id }, context);
    // An absent field would mean unchanged.
    archive.chats.update(chat.id, { pinnedMessageId: "" });
  });
  return { chatId: chat.id, chat: view.title(chat), pinnedMessageId: null };
}
