import { badInput } from "../../errors.ts";
import type { InputOf } from "../../input/fields.ts";
import { pinMessage, unpinMessage } from "../../protocol/operations/chats.ts";
import type { Write } from "../action.ts";
import { findGroup } from "../chats/group.ts";
import { type AccountContext, online } from "../context.ts";
import { findMessage } from "../messages/read.ts";
import { detailsOf, inChat, messagePreview } from "../preview.ts";
import type { PIN_INPUT, UNPIN_INPUT } from "./declarations.ts";

export interface Pinned {
  chatId: string;
  chat: string;
  pinnedMessageId: string | null;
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
  const details = detailsOf({ message: chat.pinnedMessageId });
  await write([{ summary: "Unpin the pinned message", ...inChat(view, chat), details, slots: 0 }], async (permit) => {
    await online(context).write(permit, unpinMessage, { chatId: chat.id }, context);
    // An absent field would mean unchanged.
    archive.chats.update(chat.id, { pinnedMessageId: "" });
  });
  return { chatId: chat.id, chat: view.title(chat), pinnedMessageId: null };
}
