/** Cuts a result into pages that fit a model's context, and remembers where each cursor goes on. */
import { Buffer } from "node:buffer";
import type { Action } from "../core/actions/action.ts";
import type { CallParameters } from "../core/actions/client.ts";
import type { List } from "../core/actions/list.ts";
import { badInput } from "../core/errors.ts";
import { MINUTE } from "../core/text/time.ts";
import type { Message } from "../core/view/values.ts";
import { entriesOf, type Entry, Transcript } from "./transcript.ts";

export const PAGE_BYTES = 20_000;
/** Leaves room for the line with the cursor. */
const ENTRY_BYTES = PAGE_BYTES - 100;
const CURSOR_LASTS = 10 * MINUTE;
const MOST_CURSORS = 50;

/** The call that brings what an action left out, and the items that it will bring again. */
interface NextCall {
  parameters: CallParameters;
  shown?: ReadonlySet<string>;
}

interface Rest {
  entries: Entry[];
  next?: NextCall;
}

function keyOf(item: unknown): string {
  const { id, chatId } = item as Partial<Message>;
  return id === undefined ? JSON.stringify(item) : `${chatId} ${id}`;
}

function nextCall({ input }: Action, parameters: CallParameters, items: unknown[]): NextCall | undefined {
  const { afterId, afterTime, beforeTime, ...others } = parameters;
  if (input.afterId && input.beforeId) {
    const [first, last] = [items[0] as Message, items.at(-1) as Message];
    const range = (afterId ?? afterTime) ? { afterId: last.id, beforeTime } : { beforeId: first.id };
    return { parameters: { ...others, ...range } };
  }
  if (!input.limit) return undefined;
  const limit = Math.min(2 * Math.max(items.length, Number(parameters.limit ?? 0)), input.limit.max ?? Infinity);
  return limit > items.length ? { parameters: { ...parameters, limit }, shown: new Set(items.map(keyOf)) } : undefined;
}

function restOf(action: Action, { parameters, shown }: NextCall, result: unknown): Rest {
  const { items, hasMore } = (result ?? {}) as Partial<List<unknown>>;
  if (!items) return { entries: entriesOf(result) };
  const fresh = items.filter((item) => !shown?.has(keyOf(item)));
  const next = hasMore && fresh.length > 0 && action.effect === "read"
    ? nextCall(action, parameters, items)
    : undefined;
  const entries = entriesOf({ ...result as object, items: fresh });
  if (fresh.length === 0 && action.effect === "read") entries.unshift("No items.");
  if (hasMore && !next) entries.push("There is more. Ask for a narrower range.");
  return { entries, next };
}

const sizeOf = (lines: string[]) => lines.reduce((sum, line) => sum + Buffer.byteLength(line) + 1, 0);

/** The lines that fit, and the entries that are left. Only an entry larger than a page is cut. */
function fill(entries: Entry[]): [lines: string[], left: Entry[]] {
  const transcript = new Transcript();
  const page: string[] = [];
  let size = 0;
  for (const [index, entry] of entries.entries()) {
    const lines = transcript.lines(entry);
    size += sizeOf(lines);
    if (lines.length > 1 && sizeOf(lines) > ENTRY_BYTES) {
      return fill([...page, ...lines, ...entries.slice(index + 1)]);
    }
    if (size > ENTRY_BYTES && index > 0) return [page, entries.slice(index)];
    page.push(...lines);
  }
  return [page, []];
}

export class Pages {
  readonly #cursors = new Map<string, Rest & { action: Action; until: number }>();

  first(action: Action, parameters: CallParameters, result: unknown): string {
    return this.#page(action, restOf(action, { parameters }, result));
  }

  async following(action: Action, cursor: unknown, call: (parameters: CallParameters) => Promise<unknown>) {
    const held = this.#cursors.get(String(cursor));
    if (held?.action !== action || held.until < Date.now()) {
      throw badInput("This cursor is unknown or has expired.", "Repeat the call without it.");
    }
    const { entries, next } = held;
    return this.#page(action, entries.length > 0 || !next ? held : restOf(action, next, await call(next.parameters)));
  }

  #page(action: Action, { entries, next }: Rest): string {
    const [lines, left] = fill(action.effect === "write" ? ["Done.", ...entries] : entries);
    if (left.length === 0 && !next) return lines.join("\n");
    if (action.effect === "write") return [...lines, `${left.length} more results are not shown.`].join("\n");
    const cursor = crypto.randomUUID().slice(0, 8);
    this.#cursors.set(cursor, { action, entries: left, next, until: Date.now() + CURSOR_LASTS });
    if (this.#cursors.size > MOST_CURSORS) this.#cursors.delete(this.#cursors.keys().next().value!);
    return [...lines, `More: repeat the call with cursor "${cursor}".`].join("\n");
  }
}
