import type { CHAT_ACTIONS } from "../../../bot/actions/chats/declarations.ts";
import type { Member } from "../../../bot/actions/chats/members.ts";
import type { Chat } from "../../../core/view/values.ts";
import type { Renderers } from "../../command.ts";
import { renderers as shared } from "../../render/chats.ts";
import { changed } from "../../render/members.ts";
import { ID_COLUMN, NAME_COLUMN } from "../../render/people.ts";
import { timeText } from "../../terminal/format.ts";
import { block, bold, dim, line, truncate } from "../../terminal/line.ts";
import { listTable } from "../../terminal/table.ts";

export const renderers: Renderers<typeof CHAT_ACTIONS> = {
  ...shared,
  "chats.list": listTable<Chat>("No chats.", [
    { title: "ID", cell: ({ id }) => dim(id), alignRight: true },
    { title: "KIND", cell: ({ kind }) => kind },
    { title: "ACTIVE", cell: ({ lastActivity }) => lastActivity && dim(timeText(lastActivity)), alignRight: true },
    { title: "TITLE", cell: ({ title }) => title, flexible: true },
  ]),
  "chats.members.list": listTable<Member>("Nobody.", [
    ID_COLUMN,
    { title: "ROLE", cell: ({ role }) => role === "member" ? dim(role) : bold(role) },
    { title: "JOINED", cell: ({ joinedAt }) => joinedAt && dim(timeText(joinedAt)), alignRight: true },
    NAME_COLUMN,
  ]),
  "chats.members.remove": changed("Removed from"),
  "chats.admins.add": changed("Now admin of"),
  "chats.admins.list": ({ items }, out) =>
    out.print(items.flatMap(({ id, name, role, rights }) => [
      truncate(line`${role}  ${bold(name)} ${dim(id)}`, out.width),
      ...rights.length === 0 ? [] : block([dim(rights.join(", "))], "  ", out.width),
    ])),
};
