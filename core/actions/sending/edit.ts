import { badInput, toMaxError } from "../../errors.ts";
import type { InputOf } from "../../input/fields.ts";
import type { ChatRecord, MessageRecord } from "../../model.ts";
import { checkLength } from "../../protocol/limits.ts";
import { editMessage } from "../../protocol/operations/messages.ts";
import { DAY, SECOND } from "../../text/time.ts";
import type { Message } from "../../view/values.ts";
import type { Write } from "../action.ts";
import { type AccountContext, online } from "../context.ts";
import { findChat } from "../find.ts";
import { detailsOf, inChat, linksPreview, messagePreview } from "../preview.ts";
import { styledText } from "./compose.ts";
import type { EDIT_INPUT } from "./declarations.ts";
import { fetchMessage, keepChanged } from "./target.ts";

function checkEditable({ view }: AccountContext, chat: ChatRecord, message: MessageRecord, text: string): void {
  const sendNew = "Send a new message instead.";
  if (chat.kind !== "channel" && message.senderId !== view.selfId) {
    throw badInput("Only your own message can be edited.", sendNew);
  }
  if (message.forwarded) throw badInput("A forwarded message cannot be edited.", sendNew);
  const fixed = message.attachments.find(({ kind }) => kind === "poll" || kind === "event");
  if (fixed) throw badInput(`A ${fixed.kind === "poll" ? "poll" : "service message"} cannot be edited.`, sendNew);
  if (text === "" && message.attachments.every(({ kind }) => kind === "link")) {
    throw badInput("The edit would leave the message empty.", "Remove it with `max messages delete`.");
  }
}

export async function edit(
  context: AccountContext,
  input: InputOf<typeof EDIT_INPUT>,
  write: Write,
): Promise<{ message: Message }> {
  const { view } = context;
  const link = online(context);
  const { text, markup } = await styledText(input.text ?? "", input.md);
  checkLength("text", text, link.limits.textLength);
  const chat = await findChat(context, input.chat);
  const { message, rawAttachments } = await fetchMessage(context, chat.id, input.message);
  checkEditable(context, chat, message, text);

  // MAX has the last word on age, and no known code for it.
  const explainAge = (thrown: unknown) => {
    const error = toMaxError(thrown);
    const allowedMs = link.limits.editSeconds * SECOND;
    if (error.code !== "provider_error" || link.now() - message.time <= allowedMs) throw error;
    throw error.with({ hint: `MAX allows edits for ${Math.round(allowedMs / DAY)} days, and this message is older.` });
  };
  const details = detailsOf({ message: messagePreview(view, message), links: linksPreview({ markup }) });
  const step = { summary: "Replace a message's text", ...inChat(view, chat), text, details, slots: 1 };
  const [edited] = await write([step], async (permit) => {
    const request = { chatId: chat.id, messageId: message.id, text, markup, keep: rawAttachments };
    const changed = await link.write(permit, editMessage, request, context).catch(explainAge);
    // The answer may leave the styles out.
    return { message: keepChanged(context, markup.length > 0 ? { markup, ...changed } : changed) };
  });
  return edited!;
}
