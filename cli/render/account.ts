import type { OWN_ACCOUNT_ACTIONS } from "../../core/actions/account/declarations.ts";
import type { Session } from "../../core/actions/account/sessions.ts";
import type { Renderers } from "../command.ts";
import { timeText } from "../terminal/format.ts";
import { green, join, line } from "../terminal/line.ts";
import { listTable } from "../terminal/table.ts";
import { printPerson } from "./people.ts";

export const renderers: Renderers<typeof OWN_ACCOUNT_ACTIONS> = {
  "account.show": printPerson,
  "account.update"(person, out) {
    out.print(green("Updated"));
    printPerson(person, out);
  },
  "account.sessions.list": listTable<Session>("MAX lists no sessions.", [
    { title: "ACTIVE", cell: ({ current, time }) => current ? green("this one") : time && timeText(time) },
    { title: "DEVICE", cell: ({ client, info }) => join([client, info], ", "), flexible: true },
    { title: "PLACE", cell: ({ location }) => location },
  ]),
  "account.sessions.end": (_, out) =>
    out.print(line`${green("Ended")} every other session. Log in again on the phone.`),
};
