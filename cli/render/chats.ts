import type { CHAT_ACTIONS } from "../../core/actions/chats/declarations.ts";
import type { Chat } from "../../core/view/values.ts";
import type { Renderers } from "../command.ts";
import { timeText } from "../terminal/format.ts";
import { bold, dim, green, join, line } from "../terminal/line.ts";
import { details, listTable } from "../terminal/table.ts";

export const renderers: Renderers<typeof CHAT_ACTIONS> = {
  "chats.list": listTable<Chat>("No chats.", [
    { title: "ID", cell: ({ id }) => dim(id), alignRight: true },
    { title: "KIND", cell: ({ kind }) => kind },
    { title: "UNREAD", cell: ({ unread, muted }) => unread > 0 && (muted ? dim(`(${unread})`) : bold(green(unread))), alignRight: true },
    { title: "ACTIVE", cell: ({ lastActivity }) => lastActivity && dim(timeText(lastActivity)), alignRight: true },
    { title: "TITLE", cell: ({ title, unread, muted }) => unread > 0 && !muted ? bold(title) : title, flexible: true },
  ]),
  "chats.show": (chat, out) =>
    out.print(details(out, {
      title: bold(chat.title),
      id: chat.id,
      kind: join([chat.kind, chat.isPublic && "public", chat.muted && "muted", chat.left && "left"], ", "),
      unread: chat.unread,
      members: chat.memberCount,
      person: chat.partnerId,
      active: chat.lastActivity && timeText(chat.lastActivity),
      pinned: chat.pinnedMessageId,
      link: chat.link && line`${chat.link}`,
      about: chat.description,
    })),
  "chats.mark-read": (chat, out) => out.print(line`${green("Marked read")}: ${bold(chat.title)}, ${chat.unread} unread left`),
};
