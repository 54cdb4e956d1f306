import type { REVIEW_ACTIONS } from "../../core/actions/review/declarations.ts";
import type { Renderers } from "../command.ts";
import { countText, timeText } from "../terminal/format.ts";
import { printByChat } from "./by-chat.ts";

export const renderers: Renderers<typeof REVIEW_ACTIONS> = {
  review({ items, since, overLimit }, out) {
    if (items.length === 0) return out.note(`Nothing since ${timeText(since)}.`);
    printByChat(items, out);
    const more = overLimit === undefined
      ? ""
      : ` Left for later: ${countText(overLimit.chats, "chat")}. Raise --limit, or use --all.`;
    out.note(`${countText(items.length, "message")} since ${timeText(since)}.${more}`);
  },
};
