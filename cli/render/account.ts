import type { OWN_ACCOUNT_ACTIONS } from "../../core/actions/account/declarations.ts";
import type { Renderers } from "../command.ts";
import { bold, line } from "../terminal/line.ts";
import { details } from "../terminal/table.ts";

export const renderers: Renderers<typeof OWN_ACCOUNT_ACTIONS> = {
  "account.show": ({ name, id, username, phone, description }, out) =>
    out.print(details(out, { name: bold(name), id, username: username && line`@${username}`, phone, about: description })),
};
