import type { Person } from "../../view/values.ts";
import type { AccountContext } from "../context.ts";

export function showAccount({ view, archive }: AccountContext): Person {
  return view.person({ id: view.selfId, ...archive.people.get(view.selfId), status: undefined });
}
