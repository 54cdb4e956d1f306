import type { Facts } from "../store/state.ts";
import type { Caller } from "./caller.ts";

/** The chats a profile may write to, and the chats its agents do not see. */
export type ChatListName = "recipients" | "hidden";

/** A list of chat ids. One that is off differs from one that is empty. */
export class ChatList {
  readonly #facts: Facts;
  readonly #name: ChatListName;

  constructor(facts: Facts, name: ChatListName) {
    this.#facts = facts;
    this.#name = name;
  }

  get ids(): string[] | undefined {
    return this.#facts.get(this.#name);
  }

  add(ids: readonly string[]): void {
    this.#facts.update<string[]>(this.#name, (held = []) => [...new Set([...held, ...ids])]);
  }

  remove(ids: readonly string[]): void {
    this.#facts.update<string[] | undefined>(this.#name, (held) => held?.filter((id) => !ids.includes(id)));
  }

  clear(): void {
    this.#facts.set(this.#name, []);
  }

  off(): void {
    this.#facts.set(this.#name, undefined);
  }
}

/** A dialog's id is made of both its people, so under another account a listed one would name a stranger. */
export function unlistDialogs(facts: Facts): void {
  const recipients = new ChatList(facts, "recipients");
  recipients.remove(recipients.ids?.filter((id) => Number(id) > 0) ?? []);
}

/** The chats that do not exist for this caller. */
export function hiddenFrom(caller: Caller, facts: Facts): string[] {
  return caller.role === "agent" ? new ChatList(facts, "hidden").ids ?? [] : [];
}
