import type { InputOf } from "../../input/fields.ts";
import { deleteMessages } from "../../protocol/operations/messages.ts";
import type { Write } from "../action.ts";
import { type AccountContext, online } from "../context.ts";
import { findChat } from "../find.ts";
import { findMessage } from "../messages/read.ts";
import { inChat, messagePreview } from "../preview.ts";
import type { DELETE_INPUT } from "./declarations.ts";

export interface Deleted {
  chatId: string;
  chat: string;
  messageIds: string[];
  forEveryone: boolean;
}

export async function remove(
  context: AccountContext,
  input: InputOf<typeof DELETE_INPUT>,
  write: Write,
): Promise<Deleted> {
  const { view, archive } = context;
  const { forEveryone = false } = input;
  const chat = await findChat(context, input.chat);
  const messageIds = [...new Set(input.messages)];
  const details: Record<string, string> = {};
  for (const [at, id] of messageIds.entries()) {
    details[`message ${at + 1}`] = messagePreview(view, await findMessage(context, chat.id, id));
  }
  const step = {
    summary: forEveryone ? "Delete for everyone" : "Delete for this account",
    ...inChat(view, chat),
    details,
    slots: messageIds.length,
  };
  await write([step], async (permit) => {
    await online(context).write(permit, deleteMessages, { chatId: chat.id, messageIds, forEveryone }, context);
    archive.messages.remove(chat.id, messageIds, { erase: true });
  });
  return { chatId: chat.id, chat: view.title(chat), messageIds, forEveryone };
}
