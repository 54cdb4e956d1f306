import { type Candidate, MaxError } from "../errors.ts";
import type { ChatRecord, PersonRecord } from "../model.ts";
import { foldName } from "../text/names.ts";
import type { View } from "./view.ts";

const MOST_CANDIDATES = 100;

export function chatsMatching(
  view: View,
  typed = "",
  keep: (chat: ChatRecord) => boolean = () => true,
  most?: number,
): ChatRecord[] {
  const part = foldName(typed);
  const alias = (chat: ChatRecord) => chat.kind === "saved" ? "избранное" : "";
  const matches = (chat: ChatRecord) =>
    part === "" || foldName(view.title(chat)).includes(part) || alias(chat) === part;
  return view.findChats(part, (chat) => keep(chat) && matches(chat), most);
}

/** `@name` is a username alone; a bare word may be a username or part of a name. */
export function isNamed({ name = "", username }: PersonRecord, typed: string): boolean {
  const part = foldName(typed);
  return username?.toLowerCase() === part.replace(/^@/, "") || (!part.startsWith("@") && foldName(name).includes(part));
}

/** Several matches are never chosen between, even when one is exact: a stranger can copy a name. */
export function onlyMatch<Match>(
  matches: readonly Match[],
  noun: string,
  describe: (match: Match) => Candidate,
): Match | undefined {
  if (matches.length < 2) return matches[0];
  throw new MaxError("validation_error", `That name matches ${matches.length} ${noun}.`, {
    candidates: matches.slice(0, MOST_CANDIDATES).map(describe),
    hint: "Give the id of the one you mean.",
  });
}

/** The one stored chat with `typed` in its title. A chat that was left counts only when no other matches. */
export function chatByTitle(view: View, typed: string): ChatRecord | undefined {
  const matches = chatsMatching(view, typed);
  const current = matches.filter((chat) => !chat.left);
  const describe = (chat: ChatRecord) => ({ id: chat.id, title: view.title(chat), kind: chat.kind });
  return onlyMatch(current.length > 0 ? current : matches, "chats", describe);
}

export function personByName(
  view: View,
  typed: string,
  people: readonly PersonRecord[] = view.people(typed),
): PersonRecord | undefined {
  return onlyMatch(people.filter((one) => isNamed(one, typed)), "people", ({ id }) => ({ id, title: view.name(id) }));
}
