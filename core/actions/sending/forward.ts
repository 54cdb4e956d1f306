import { MaxError } from "../../errors.ts";
import type { InputOf } from "../../input/fields.ts";
import { forwardMessage } from "../../protocol/operations/messages.ts";
import type { Write } from "../action.ts";
import { type AccountContext, online } from "../context.ts";
import { findChat } from "../find.ts";
import { findMessage } from "../messages/read.ts";
import { detailsOf, inChat, messagePreview } from "../preview.ts";
import type { FORWARD_INPUT } from "./declarations.ts";
import { nextSendId } from "./send-id.ts";
import type { Sent } from "./send.ts";
import { keepSent } from "./target.ts";

export async function forward(
  context: AccountContext,
  input: InputOf<typeof FORWARD_INPUT>,
  write: Write,
): Promise<Sent> {
  const { view } = context;
  const [from, to] = [await findChat(context, input.chat), await findChat(context, input.to)];
  const original = await findMessage(context, from.id, input.message);
  if (view.withholds(original)) {
    throw new MaxError("permission_error", "This message holds something that agents are not shown.", {
      hint: "Only the owner can forward it.",
    });
  }
  const sendId = nextSendId(context);
  const details = detailsOf({
    "from chat": `${from.id} ${view.title(from)}`,
    message: messagePreview(view, original),
    silent: input.silent && "yes",
  });
  const step = { summary: "Forward a message", ...inChat(view, to), details, slots: 1, sendId };
  const [sent] = await write([step], async (permit) => {
    const source = { chatId: from.id, messageId: original.id };
    const request = { chatId: to.id, cid: Number(sendId), silent: input.silent, source };
    return { message: keepSent(context, to, await online(context).write(permit, forwardMessage, request, context)) };
  });
  return { ...sent!, sendId };
}
