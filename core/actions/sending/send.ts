import { badInput } from "../../errors.ts";
import type { InputOf } from "../../input/fields.ts";
import { sendMessage } from "../../protocol/operations/messages.ts";
import type { Message } from "../../view/values.ts";
import type { Write } from "../action.ts";
import { type AccountContext, online } from "../context.ts";
import { findChat } from "../find.ts";
import type { SEND_INPUT } from "./declarations.ts";
import { checkSendId, nextSendId, otherSendsId, sentBefore, withRepeatHint } from "./send-id.ts";

export interface Sent {
  message: Message;
  sendId: string;
}

export async function send(context: AccountContext, input: InputOf<typeof SEND_INPUT>, write: Write): Promise<Sent> {
  const { view, archive } = context;
  const link = online(context);
  const { text = "" } = input;
  if (text.length > link.limits.textLength) {
    throw badInput(`The text has ${text.length} characters, and MAX takes ${link.limits.textLength}.`, "Shorten it.");
  }
  if (input.sendId !== undefined) checkSendId(input.sendId);
  const chat = await findChat(context, input.chat);
  const sendId = input.sendId ?? nextSendId(context);
  const earlier = archive.messages.get(chat.id, sentBefore(context, sendId, chat.id, text)?.messageId ?? "");
  if (earlier && earlier.text !== text) throw otherSendsId();
  if (earlier) return { message: view.messageInChat(earlier), sendId };
  const step = { summary: "Send a message", chatId: chat.id, chatTitle: view.title(chat), text, slots: 1, sendId };
  const [sent] = await write([step], async (permit) => {
    const { message, unread } = await link.write(permit, sendMessage, { chatId: chat.id, cid: Number(sendId), text }, context)
      .catch((error) => Promise.reject(withRepeatHint(error, sendId)));
    archive.chats.put([{ ...view.chatRecord(chat.id) ?? chat, lastEventTime: message.time, unread }]);
    archive.messages.put([message]);
    return { message: view.messageInChat(message), sendId };
  });
  return sent!;
}
