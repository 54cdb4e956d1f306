import type { SENDING_ACTIONS } from "../../core/actions/sending/declarations.ts";
import type { Renderers } from "../command.ts";
import { bold, dim, green, line } from "../terminal/line.ts";

export const renderers: Renderers<typeof SENDING_ACTIONS> = {
  "messages.send": ({ message }, out) => out.print(line`${green("Sent")} to ${bold(message.chat)}  ${dim(message.id)}`),
};
