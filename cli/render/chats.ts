import type { CHAT_ACTIONS } from "../../core/actions/chats/declarations.ts";
import { CHAT_SWITCHES } from "../../core/actions/chats/groups/declarations.ts";
import { kebabCase } from "../../core/input/fields.ts";
import type { Chat, ChatDetails } from "../../core/view/values.ts";
import type { Renderers } from "../command.ts";
import { timeText } from "../terminal/format.ts";
import { bold, dim, green, join, type Line, line, type Piece } from "../terminal/line.ts";
import type { Output } from "../terminal/output.ts";
import { details, listTable, MORE } from "../terminal/table.ts";
import { folderRenderers } from "./folders.ts";
import { memberRenderers } from "./members.ts";
import { messagesLines } from "./message.ts";
import { printPerson } from "./people.ts";

function switchesText(options: ChatDetails["options"] = {}): string {
  return Object.entries(CHAT_SWITCHES).filter(([, flag]) => options[flag]).map(([name]) => kebabCase(name)).join(", ");
}

function printChat(chat: ChatDetails, out: Output, more: Record<string, Piece> = {}): void {
  out.print(details(out, {
    title: bold(chat.title),
    id: chat.id,
    kind: join([
      chat.kind,
      chat.isPublic && "public",
      chat.muted && "muted",
      chat.left && "left",
      chat.joinPending && "asked to join",
    ], ", "),
    ...more,
    unread: chat.unread > 0 && chat.unread,
    members: chat.memberCount,
    person: chat.partnerId,
    active: chat.lastActivity && timeText(chat.lastActivity),
    pinned: chat.pinnedMessageId,
    switches: switchesText(chat.options),
    link: chat.link && line`${chat.link}`,
    about: chat.description,
  }));
}

function chatDone(verb: string, { title, id }: Chat): Line {
  return line`${green(verb)}: ${bold(title)} ${dim(id)}`;
}

export const renderers: Renderers<typeof CHAT_ACTIONS> = {
  "chats.list": listTable<Chat>("No chats.", [
    { title: "ID", cell: ({ id }) => dim(id), alignRight: true },
    { title: "KIND", cell: ({ kind }) => kind },
    {
      title: "UNREAD",
      cell: ({ unread, muted }) => unread > 0 && (muted ? dim(`(${unread})`) : bold(green(unread))),
      alignRight: true,
    },
    { title: "ACTIVE", cell: ({ lastActivity }) => lastActivity && dim(timeText(lastActivity)), alignRight: true },
    { title: "TITLE", cell: ({ title, unread, muted }) => unread > 0 && !muted ? bold(title) : title, flexible: true },
  ]),
  "chats.show": printChat,
  "chats.events"({ items, hasMore }, out) {
    if (items.length === 0) return out.note("No events in that time. Look further back with --since-time.");
    out.print(messagesLines(items, out.width));
    if (hasMore) out.note(MORE);
  },
  "chats.mark-read": (chat, out) =>
    out.print(line`${green("Marked read")}: ${bold(chat.title)}${chat.unread > 0 && `, ${chat.unread} still unread`}`),
  "chats.inspect": (found, out) =>
    found.kind === "person" ? printPerson(found, out) : printChat(found, out, { joined: found.joined ? "yes" : "no" }),
  "chats.join": (chat, out) =>
    out.print(chatDone(chat.joinPending ? "Asked to join, and an admin has to accept" : "Joined", chat)),
  "chats.leave": (chat, out) => out.print(chatDone("Left", chat)),
  "chats.create"(chat, out) {
    out.print(green("Created"));
    printChat(chat, out);
  },
  "chats.update"(chat, out) {
    out.print(green("Updated"));
    printChat(chat, out);
  },
  "chats.link.show": ({ link }, out) => out.print(line`${link}`),
  "chats.link.reset"({ link }, out) {
    out.print(line`${link}`);
    out.note("The old link no longer works.");
  },
  ...memberRenderers,
  ...folderRenderers,
};
