/** Walks a chat's history backwards and asks only for what the archive lacks, so it can stop and go on anywhere. */
import type { Archive } from "./archive.ts";
import type { Changes } from "./messages.ts";
import { addStretch, holesIn, type Stretch } from "./stretches.ts";

/** Nothing replays what was edited or deleted while we were away, so this many held messages are read again. */
const RECHECKED_MESSAGES = 50;

export interface HistorySource {
  /**
   * Fetches and stores about `size` messages, from `time` (Infinity: the newest) backwards. The stretch says how far
   * back that got: before `time` or to it, and to 0 at the chat's start.
   */
  readBack(chatId: string, time: number, size: number): Promise<{ stretch: Stretch; changes: Changes }>;
  /** What is known to be current, and needs no reading again. */
  checked?(chatId: string): Stretch[];
  /** Pauses between two pages. */
  rest?(ms: number): Promise<void>;
  /** The time of the chat's first message, for an estimate of the time left. */
  startOf?(chatId: string): Promise<number | undefined>;
}

export interface FillOptions {
  since?: number;
  /** Stop once this many messages were new. */
  limit?: number;
  /** Read everything again. */
  recheck?: boolean;
  /** Called before each request, with the time that it starts from. */
  beforePage(time: number): Promise<void>;
  onChanges(changes: Changes): void;
}

/** From when on the newest held stretch is read again. Undefined when nothing is held. */
function recheckFrom({ coverage, messages }: Archive, chatId: string): number | undefined {
  const held = coverage.of(chatId).at(-1);
  if (!held) return undefined;
  const page = messages.page(chatId, { before: { time: held.to + 1 }, limit: RECHECKED_MESSAGES, from: "newest" });
  return Math.max(held.from, page.length < RECHECKED_MESSAGES ? 0 : page[0]!.time);
}

export async function fillChat(archive: Archive, source: HistorySource, chatId: string, options: FillOptions) {
  const { since = 0, limit = Infinity } = options;
  const trustedBefore = options.recheck ? 0 : recheckFrom(archive, chatId) ?? 0;
  const trusted = archive.coverage.of(chatId).map(({ from, to }) => ({ from, to: Math.min(to, trustedBefore - 1) }));
  let read = source.checked?.(chatId) ?? [];
  for (let added = 0, time = Infinity; added < limit;) {
    const next = holesIn(trusted.reduce(addStretch, read), { from: since, to: time }).at(-1);
    if (!next) break;
    await options.beforePage(next.to);
    // The message that the last page ended with comes again.
    const size = limit - added + (time === Infinity ? 0 : 1);
    const { stretch, changes } = await source.readBack(chatId, next.to, size);
    read = addStretch(read, stretch);
    time = Math.min(stretch.from, next.to) - 1;
    added += changes.added.length;
    options.onChanges(changes);
  }
}
