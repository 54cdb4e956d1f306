import type { IncomingMessage } from "node:http";
import { demand } from "../refusal.ts";

export const WEB_ORIGIN = "https://web.max.ru";

/** Media links are signed, so a request carries what a browser would and no credentials. */
export function demandBrowserHeaders({ headers }: IncomingMessage): void {
  demand(headers["user-agent"]?.startsWith("Mozilla/5.0 "), "User-Agent must be the browser's");
  demand(headers.referer === `${WEB_ORIGIN}/`, `Referer must be ${WEB_ORIGIN}/`);
  demand(!headers.authorization && !headers.cookie, "a signed link takes no token or cookie");
}
