import type { InputOf, PAGING } from "../../input/fields.ts";
import { hiddenFrom } from "../../policy/chat-lists.ts";
import { Journal, type JournalRow } from "../../policy/journal.ts";
import type { CallContext } from "../action.ts";
import { firstOf, type List, wanted } from "../list.ts";

export function listSends(
  { data, profile, caller, settings }: CallContext,
  input: InputOf<typeof PAGING>,
): List<JournalRow> {
  const count = wanted(input, settings);
  return firstOf(new Journal(data.state, profile.key).list(count + 1, hiddenFrom(caller, data.facts)), count);
}
