import type { CONTACT_ACTIONS } from "../../core/actions/contacts/declarations.ts";
import type { PersonDetails } from "../../core/actions/contacts/list.ts";
import type { Person } from "../../core/view/values.ts";
import type { Renderers } from "../command.ts";
import { countText } from "../terminal/format.ts";
import { dim, green, line, yellow } from "../terminal/line.ts";
import type { Renderer } from "../terminal/output.ts";
import { listTable, table } from "../terminal/table.ts";
import { ID_COLUMN, NAME_COLUMN, personText, printPerson } from "./people.ts";

const show: Renderer<PersonDetails> = (person, out) => printPerson(person, out, { chat: person.chatId });

function done(verb: string): Renderer<Person> {
  return (person, out) => out.print(line`${green(verb)}: ${personText(person)}`);
}

export const renderers: Renderers<typeof CONTACT_ACTIONS> = {
  "contacts.list": listTable<Person>("Nobody.", [
    ID_COLUMN,
    { title: "STATUS", cell: ({ status }) => status === "blocked" ? yellow(status) : status === "contact" && status },
    NAME_COLUMN,
  ]),
  "contacts.show": show,
  "contacts.lookup": show,
  "contacts.add": done("Added"),
  "contacts.remove": done("Removed"),
  "contacts.rename": done("Renamed"),
  "contacts.block": done("Blocked"),
  "contacts.unblock": done("Unblocked"),
  "contacts.import"({ items, skippedLines }, out) {
    out.print(table(items, [
      { title: "LINE", cell: (row) => dim(row.line), alignRight: true },
      { title: "PHONE", cell: ({ phone }) => phone },
      { title: "IN MAX", cell: ({ found, personId }) => found ? green(personId ?? "yes") : dim("not found") },
      { title: "NAME", cell: ({ name }) => name, flexible: true },
    ], out.width));
    out.note(`Sent ${countText(items.length, "number")}; MAX knew ${items.filter(({ found }) => found).length}.`);
    if (skippedLines.length > 0) out.note(`Skipped, having no phone: line ${skippedLines.join(", ")}.`);
  },
};
