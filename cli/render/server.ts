import type { LogEntry } from "../../core/serve/log.ts";
import { timeText } from "../terminal/format.ts";
import { dim, type Line, line, red } from "../terminal/line.ts";

export function logLine({ time, pid, event, error, providerCode }: LogEntry): Line {
  const cause = error && line`: ${red(error)}${providerCode && ` (${providerCode})`}`;
  return line`${dim(`${timeText(time)}  pid ${pid}`)}  ${event}${cause}`;
}
