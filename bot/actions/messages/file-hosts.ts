import type { FileSource } from "../../../core/actions/attachments/attachments.ts";
import { USER_AGENT } from "../../api/client.ts";
import { type BotContext, online } from "../context.ts";

/** File hosts get neither the token nor the API's extra root: their links are signed, and their certificates ordinary. */
export function fileHosts(context: BotContext): Omit<FileSource, "linkOf"> {
  return {
    network: { endpoint: online(context).origin, timeoutMs: context.settings.timeoutMs },
    headers: { "user-agent": USER_AGENT },
  };
}
