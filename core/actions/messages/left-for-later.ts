import type { ChatRecord } from "../../model.ts";
import type { Chat } from "../../view/values.ts";
import type { View } from "../../view/view.ts";

const LEAST_NAMED = 50;

/** Thousands of names would bury the few messages that were asked for, so no more are given than a list can hold. */
export function nameLeftChats(view: View, chats: readonly ChatRecord[], limit: number): Chat[] {
  return chats.slice(0, Math.max(limit, LEAST_NAMED)).map((chat) => view.chat(chat));
}
