import type { Position } from "../store/message-row.ts";
import type { Facts } from "../store/state.ts";
import { DEFAULT_RULES, type Rules } from "./rules.ts";

/** How far acting runs have come in a group. */
export interface Cursor {
  /** The last message that is wholly dealt with. */
  after?: Position;
  /** Whom they have removed, each with the time of the group's newest message then. */
  removed: Record<string, number>;
}

/** What a profile keeps about moderating one group. */
export class GroupState {
  readonly #facts: Facts;
  readonly #chatId: string;

  constructor(facts: Facts, chatId: string) {
    this.#facts = facts;
    this.#chatId = chatId;
  }

  get rules(): Rules {
    return { ...DEFAULT_RULES, ...this.#facts.get<Partial<Rules>>(`rules ${this.#chatId}`) };
  }

  /** A rule that is changed to undefined goes back to its default. */
  changeRules(change: (rules: Rules) => Partial<Rules>): void {
    this.#facts.update<Partial<Rules>>(`rules ${this.#chatId}`, (held) => ({ ...held, ...change(this.rules) }));
  }

  get cursor(): Cursor {
    return this.#facts.get<Cursor>(`moderated ${this.#chatId}`) ?? { removed: {} };
  }

  noteRemoval(personId: string, time: number): void {
    this.#changeCursor((cursor) => ({ ...cursor, removed: { ...cursor.removed, [personId]: time } }));
  }

  /** It never moves back. */
  advance(after: Position): void {
    this.#changeCursor((cursor) => {
      if (cursor.after && cursor.after.time > after.time) return cursor;
      return {
        after,
        removed: Object.fromEntries(Object.entries(cursor.removed).filter(([, time]) => time >= after.time)),
      };
    });
  }

  #changeCursor(change: (cursor: Cursor) => Cursor): void {
    this.#facts.update<Cursor>(`moderated ${this.#chatId}`, () => change(this.cursor));
  }
}
