import type { Network } from "../../media/exchange.ts";
import { USER_AGENT, WEB_ORIGIN } from "../../protocol/web-client.ts";
import { type AccountContext, online } from "../context.ts";

/** How the account reaches MAX's file hosts: as the browser does, and with no token, since the links are signed. */
export function fileHosts(context: AccountContext): { network: Network; headers: Record<string, string> } {
  return {
    network: { endpoint: online(context).endpoint, timeoutMs: context.settings.timeoutMs },
    headers: { "user-agent": USER_AGENT, referer: `${WEB_ORIGIN}/` },
  };
}
