import { isTurnedDown } from "../../errors.ts";
import { fileLink, videoLink, voiceLink } from "../../protocol/operations/media.ts";
import type { MessageAddress } from "../../protocol/operations/messages.ts";
import { asString, required } from "../../protocol/values.ts";
import { type AccountContext, online } from "../context.ts";
import { fetchMessage } from "../sending/target.ts";
import type { FileSource, HeldAttachment } from "./attachments.ts";
import { fileHosts } from "./file-hosts.ts";

/** The archive keeps no tokens. */
async function tokenOf(context: AccountContext, { message, number }: HeldAttachment): Promise<string | undefined> {
  const { rawAttachments, rawForwarded } = await fetchMessage(context, message.chatId, message.id);
  return asString([...rawAttachments, ...rawForwarded][number - 1]?.token);
}

async function askForLink(context: AccountContext, held: HeldAttachment, address: MessageAddress): Promise<string> {
  const link = online(context);
  const { attachment } = held;
  const request = { ...address, id: required("id" in attachment ? attachment.id : undefined, "the attachment's id") };
  if (attachment.kind === "video") return (await link.read(videoLink, request, context)).url;
  if (attachment.kind === "voice") {
    return (await link.read(voiceLink, { ...request, token: await tokenOf(context, held) }, context)).url;
  }
  const { url, unsafe } = await link.read(fileLink, request, context);
  if (unsafe) context.notice("MAX marks this file as possibly unsafe.");
  return url;
}

async function linkOf(context: AccountContext, held: HeldAttachment): Promise<string> {
  const { attachment, message, number } = held;
  const url = "url" in attachment ? attachment.url : undefined;
  if (url || attachment.kind === "photo" || attachment.kind === "sticker") {
    return required(url, "the picture's address");
  }
  try {
    return await askForLink(context, held, { chatId: message.chatId, messageId: message.id });
  } catch (error) {
    // Whether MAX wants the forward's ids or the original's is unknown.
    const original = number > message.attachments.length ? message.forwarded : undefined;
    if (original?.chatId === undefined || !isTurnedDown(error)) throw error;
    return await askForLink(context, held, { chatId: original.chatId, messageId: original.id });
  }
}

export function accountFiles(context: AccountContext): FileSource {
  return { ...fileHosts(context), linkOf: (held) => linkOf(context, held) };
}
