import type { ChatRecord } from "../model.ts";
import { holesIn, type Stretch } from "./stretches.ts";

/** What the archive lacks of a chat within a span, up to the chat's last known activity. */
export function holesOf(chat: ChatRecord, held: readonly Stretch[] = [], { from = 0, to = Infinity } = {}): Stretch[] {
  return holesIn(held, { from, to: Math.min(to, chat.lastEventTime ?? held.at(-1)?.to ?? Date.now()) });
}
