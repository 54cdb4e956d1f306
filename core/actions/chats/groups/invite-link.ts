import { notFound } from "../../../errors.ts";
import type { ChatRecord } from "../../../model.ts";
import { resetChatLink } from "../../../protocol/operations/chats.ts";
import type { Write } from "../../action.ts";
import { type AccountContext, online } from "../../context.ts";
import { inChat } from "../../preview.ts";
import { findGroup, refreshed, storeChat } from "../group.ts";

export interface InviteLink {
  chatId: string;
  link: string;
}

async function currentLink(context: AccountContext, chat: ChatRecord, hint: string): Promise<InviteLink> {
  const { link } = await refreshed(context, chat);
  if (!link) throw notFound(`MAX shows this account no link to chat ${chat.id}.`, hint);
  return { chatId: chat.id, link };
}

export async function showLink(context: AccountContext, input: { chat: string }): Promise<InviteLink> {
  return await currentLink(context, await findGroup(context, input.chat), "Ask one of its admins.");
}

export async function resetLink(context: AccountContext, input: { chat: string }, write: Write): Promise<InviteLink> {
  const chat = await findGroup(context, input.chat);
  const [reset] = await write(
    [{ summary: "Replace the invite link", ...inChat(context.view, chat), slots: 0 }],
    async (permit) => {
      const answer = await online(context).write(permit, resetChatLink, { chatId: chat.id }, context);
      return storeChat(context, chat, answer, { link: "" });
    },
  );
  if (reset!.link) return { chatId: chat.id, link: reset!.link };
  return await currentLink(context, reset!, "The old one no longer works. The app shows the new one.");
}
