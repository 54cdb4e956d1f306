import type { WATCH_ACTIONS } from "../../core/actions/watch/declarations.ts";
import type { WatchEvent } from "../../core/actions/watch/watch.ts";
import type { Message } from "../../core/view/values.ts";
import type { Renderers } from "../command.ts";
import { timeText } from "../terminal/format.ts";
import { dim, type Line, line, truncate } from "../terminal/line.ts";
import { messageLines } from "./message.ts";

function change(event: Exclude<WatchEvent, Message>): Line {
  switch (event.event) {
    case "deleted":
      return line`deleted ${event.messageIds.join(", ")}`;
    case "reactions": {
      const counts = event.reactions.map(({ emoji, count }) => `${emoji} ${count}`).join("  ");
      return line`reactions to ${event.messageId}: ${counts || "none"}`;
    }
    case "read":
      return line`${event.person} has read up to ${timeText(event.until)}`;
    case "chat":
      return line`${event.left ? "this account has left" : "the chat has changed"}`;
  }
}

export const renderers: Renderers<typeof WATCH_ACTIONS> = {
  watch(event, out) {
    out.print(
      "text" in event
        ? messageLines(event, out.width)
        : dim(truncate(line`· ${event.chat}: ${change(event)}`, out.width)),
    );
  },
};
