/** What the owner is shown of the chat and the messages that a write concerns. */
import type { ChatRecord, MessageRecord } from "../model.ts";
import type { Message, Quote, ShownAttachment } from "../view/values.ts";
import type { View } from "../view/view.ts";

export function inChat(view: View, chat: ChatRecord): { chatId: string; chatTitle: string } {
  return { chatId: chat.id, chatTitle: view.title(chat) };
}

/** Votes and signed links are left out: they change by themselves, which would void a yes. */
function attachmentPreview(attachment: ShownAttachment): string {
  const name = "name" in attachment ? attachment.name : "title" in attachment ? attachment.title : undefined;
  return name ? `[${attachment.kind}: ${name}]` : `[${attachment.kind}]`;
}

function contentPreview({ sender, text, attachments }: Message | Quote): string {
  return [`${sender}:`, ...attachments.map(attachmentPreview), text].join(" ").trimEnd();
}

/** A message with all that it carries. A dry run shows it to the caller, so it comes through the view. */
export function messagePreview(view: View, record: MessageRecord): string {
  const message = view.message(record);
  const forwarded = message.forwarded ? `\nforwarded from ${contentPreview(message.forwarded)}` : "";
  const quoted = message.replyTo ? `\nin reply to ${contentPreview(message.replyTo)}` : "";
  return `${message.id} from ${contentPreview(message)}${forwarded}${quoted}`;
}

/** The details that apply. */
export function detailsOf(all: Record<string, string | false | undefined>): Record<string, string> {
  return Object.fromEntries(Object.entries(all).filter((entry): entry is [string, string] => Boolean(entry[1])));
}

/** A link hides its address behind other words, and the owner must see where it leads. */
export function linksPreview({ markup = [] }: Pick<MessageRecord, "markup">): string {
  return markup.flatMap(({ url }) => url ?? []).join("\n");
}
