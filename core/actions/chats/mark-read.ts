import type { InputOf } from "../../input/fields.ts";
import { markRead } from "../../protocol/operations/chats.ts";
import type { Chat } from "../../view/values.ts";
import type { Write } from "../action.ts";
import { type AccountContext, online } from "../context.ts";
import { findChat } from "../find.ts";
import { findMessage, readPage } from "../messages/read.ts";
import { inChat } from "../preview.ts";
import type { MARK_READ_INPUT } from "./declarations.ts";

export async function markChatRead(
  context: AccountContext,
  input: InputOf<typeof MARK_READ_INPUT>,
  write: Write,
): Promise<Chat> {
  const { view, archive } = context;
  const chat = await findChat(context, input.chat);
  const last = input.until === undefined
    ? await readPage(context, chat.id, { limit: 1, from: "newest" })
    : [await findMessage(context, chat.id, input.until)];
  const steps = last.map(({ id, time }) => ({
    summary: "Mark as read",
    ...inChat(view, chat),
    details: { "up to message": id },
    slots: 0,
    request: { chatId: chat.id, messageId: id, time },
  }));
  await write(steps, async (permit, { request }) => {
    const { unread = 0, mark } = await online(context).write(permit, markRead, request, context);
    archive.chats.update(chat.id, { unread, readUntil: mark });
  });
  return view.chat(view.chatRecord(chat.id) ?? chat);
}
