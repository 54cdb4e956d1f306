import type { ChatRecord } from "../../model.ts";
import { GroupState } from "../../moderation/group-state.ts";
import type { Rules } from "../../moderation/rules.ts";
import type { ArchiveContext } from "../context.ts";

export interface GroupRules {
  chatId: string;
  chat: string;
  rules: Rules;
  /** The names of the trusted and the blocked, by id. */
  names: Record<string, string>;
}

export function rulesOf({ data, view }: ArchiveContext, chat: ChatRecord): GroupRules {
  const { rules } = new GroupState(data.facts, chat.id);
  const names = Object.fromEntries([...rules.trusted, ...rules.blocked].map((id) => [id, view.name(id)]));
  return { chatId: chat.id, chat: view.title(chat), rules, names };
}
