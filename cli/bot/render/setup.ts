import type { SETUP_ACTIONS } from "../../../bot/actions/setup/declarations.ts";
import type { MenuCommand } from "../../../bot/actions/setup/profile.ts";
import type { Webhook } from "../../../bot/actions/setup/webhooks.ts";
import type { Renderers } from "../../command.ts";
import { printPerson } from "../../render/people.ts";
import { bold, dim, green, line } from "../../terminal/line.ts";
import { listTable } from "../../terminal/table.ts";

const menu = listTable<MenuCommand>("The menu is empty.", [
  { title: "COMMAND", cell: ({ name }) => bold(`/${name}`) },
  { title: "DESCRIPTION", cell: ({ description }) => description, flexible: true },
]);

export const renderers: Renderers<typeof SETUP_ACTIONS> = {
  me: printPerson,
  "commands.list": menu,
  "commands.set": menu,
  "commands.clear": menu,
  "webhooks.list": listTable<Webhook>("No webhook is set, so events wait for `watch`.", [
    { title: "ADDRESS", cell: ({ url }) => url },
    { title: "EVENTS", cell: ({ types }) => types?.join(", ") || dim("all"), flexible: true },
  ]),
  "webhooks.set": ({ url }, out) => out.print(line`${green("Webhook set")}: ${url}`),
  "webhooks.delete": ({ url }, out) => out.print(line`${green("Webhook removed")}: ${url}`),
};
