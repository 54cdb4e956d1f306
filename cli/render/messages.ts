import type { MESSAGE_ACTIONS } from "../../core/actions/messages/declarations.ts";
import type { Unshown } from "../../core/actions/messages/inbox.ts";
import type { Renderers } from "../command.ts";
import { countText } from "../terminal/format.ts";
import { MORE } from "../terminal/table.ts";
import { printByChat } from "./by-chat.ts";
import { messageLines, messagesLines } from "./message.ts";

function unreadText({ chats, messages }: Unshown): string {
  return `${countText(messages, "message")} in ${countText(chats, "chat")}`;
}

export const renderers: Renderers<typeof MESSAGE_ACTIONS> = {
  inbox({ items, overLimit, muted }, out) {
    if (items.length === 0) out.note("Nothing unread.");
    printByChat(items, out);
    if (overLimit) out.note(`Left for later: ${unreadText(overLimit)}. Raise --limit, or use --all.`);
    if (muted) out.note(`Muted and not shown: ${unreadText(muted)}. See them with --muted --all.`);
  },
  "messages.list"({ items, hasMore }, out) {
    if (items.length === 0) return out.note("No messages.");
    out.print(messagesLines(items, out.width));
    if (hasMore) out.note(MORE);
  },
  "messages.show": (message, out) => out.print(messageLines(message, out.width)),
  "messages.context": ({ items }, out) => out.print(messagesLines(items, out.width)),
};
