import type { MembersChanged } from "../../core/actions/chats/members/change.ts";
import type { MEMBER_ACTIONS } from "../../core/actions/chats/members/declarations.ts";
import type { Member } from "../../core/actions/chats/members/list.ts";
import type { Person } from "../../core/view/values.ts";
import type { Renderers } from "../command.ts";
import { timeText } from "../terminal/format.ts";
import { bold, dim, green, line, truncate } from "../terminal/line.ts";
import type { Renderer } from "../terminal/output.ts";
import { type Column, listTable } from "../terminal/table.ts";
import { ID_COLUMN, NAME_COLUMN, personText } from "./people.ts";

const ROLE_COLUMN: Column<Member> = { title: "ROLE", cell: ({ role }) => role === "member" ? dim(role) : bold(role) };

export function changed(words: string): Renderer<MembersChanged & { rights?: string[] }> {
  return ({ chat, people, rights }, out) =>
    out.print([
      line`${green(words)} ${bold(chat.title)}${rights && ` (${rights.join(", ")})`}:`,
      ...people.map((person) => truncate(line`  ${personText(person)}`, out.width)),
    ]);
}

export const memberRenderers: Renderers<typeof MEMBER_ACTIONS> = {
  "chats.members.list": listTable<Member>("Nobody.", [
    ID_COLUMN,
    ROLE_COLUMN,
    { title: "SEEN", cell: ({ lastSeen }) => lastSeen && dim(timeText(lastSeen)), alignRight: true },
    NAME_COLUMN,
  ]),
  "chats.members.add": changed("Added to"),
  "chats.members.remove"(result, out) {
    changed("Removed from")(result, out);
    out.note("The invite link still lets them back in. `max chats link reset` replaces it.");
  },
  "chats.admins.list": listTable<Member>("MAX does not show who runs this chat.", [
    ID_COLUMN,
    ROLE_COLUMN,
    NAME_COLUMN,
  ]),
  "chats.admins.add": changed("Now admin of"),
  "chats.admins.remove": changed("No longer admin of"),
  "chats.requests.list": listTable<Person>("Nobody is waiting.", [ID_COLUMN, NAME_COLUMN]),
  "chats.requests.accept": changed("Let into"),
  "chats.requests.decline": changed("Turned away from"),
};
