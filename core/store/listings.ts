/** How chats and people are named and ordered, so that a few can be found without reading all the others. */
import { type ChatRecord, type PersonRecord, SAVED_CHAT_ID } from "../model.ts";

export interface Listing<Item> {
  table: "chats" | "people";
  /** Every word by which an item may be asked for. */
  wordsOf(item: Item): string;
  /** Selects, in order, the records that may be meant by the folded text `?1`. */
  finding: string;
  order?(a: Item, b: Item): number;
}

export const namelessPerson = (id: string) => `user ${id}`;

export function chatTitle({ id, kind, title, partnerId }: ChatRecord, nameOf: (personId: string) => string): string {
  if (kind === "saved") return "Saved messages";
  return title || (partnerId === undefined ? `chat ${id}` : nameOf(partnerId));
}

export const CHATS: Listing<ChatRecord> = {
  table: "chats",
  wordsOf: (chat) => `${chatTitle(chat, namelessPerson)} ${chat.id}`,
  finding: `SELECT record FROM chats WHERE instr(words, ?1) OR words IS NOT NULL AND (
      id = '${SAVED_CHAT_ID}' OR partner IN (SELECT id FROM people WHERE instr(words, ?1))
    ) ORDER BY active DESC, revision`,
  order: (a, b) => (b.lastEventTime ?? 0) - (a.lastEventTime ?? 0),
};

export const PEOPLE: Listing<PersonRecord> = {
  table: "people",
  wordsOf: ({ id, name = "", username }) => `${name}${username ? ` @${username}` : ""} ${id}`,
  finding: "SELECT record FROM people WHERE instr(words, ?1) ORDER BY revision",
};
