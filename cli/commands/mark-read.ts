/** `messages list --mark-read`. */
import type { List } from "../../core/actions/list.ts";
import { Guard } from "../../core/policy/guard.ts";
import type { Message } from "../../core/view/values.ts";
import type { Invocation } from "../invocation.ts";
import { dataOf } from "./data.ts";

export function admitMark(cli: Invocation): void {
  // Behind a gate the policy is on the other side.
  if (cli.profile.env.MAX_GATE) return;
  new Guard(dataOf(cli)).admit({ action: "chats.mark-read", words: ["read"], slots: 0 });
}

export async function markShown(cli: Invocation, shown: unknown): Promise<void> {
  const last = (shown as List<Message>).items.at(-1);
  if (last) await cli.call("chats.mark-read", { chat: last.chatId, until: last.id });
}
