/** Reads history from MAX into the archive, and keeps account of what this connection has checked. */
import type { MessageRecord } from "../model.ts";
import { readHistory } from "../protocol/operations/messages.ts";
import type { Changes, PageRequest } from "../store/messages.ts";
import { addStretch, type Stretch } from "../store/stretches.ts";
import type { Asking } from "./asking.ts";
import type { Link } from "./link.ts";

const LARGEST_PAGE = 100;
/** The web client's page. Only a page shorter than this is known to mean the end, since MAX's maximum is unknown. */
const MEASURED_PAGE = 30;

interface PageStart {
  /** Infinity for the newest. */
  time: number;
  direction: "backward" | "forward";
  size: number;
}

interface FetchedPage {
  /** What has been dealt with, starting at the time asked for. It ends at Infinity when it reaches the present. */
  stretch: Stretch;
  messages: MessageRecord[];
  changes: Changes;
}

function lastActivity({ archive }: Link, chatId: string): number {
  const newestHeld = archive.messages.page(chatId, { limit: 1, from: "newest" })[0]?.time ?? 0;
  return Math.max(newestHeld, archive.chats.get(chatId)?.lastEventTime ?? 0);
}

/** Asks for a page. More messages may share the millisecond at its far edge, which is left to the next page. */
async function readPage(link: Link, chatId: string, { time, direction, size }: PageStart, call: Asking) {
  const present = Math.max(link.now(), lastActivity(link, chatId));
  const backward = direction === "backward";
  // The newest are asked for by whichever clock is ahead: a time that lags would silently leave some out.
  const from = backward && time >= present ? Math.max(present, Date.now()) : Math.max(1, Math.min(time, present));
  const read = (way: PageStart["direction"], count: number) =>
    link.read(readHistory, { chatId, from, [way]: count }, call);
  const isStuck = (page: MessageRecord[]) => page.length >= MEASURED_PAGE && page.every((one) => one.time === from);
  let messages = await read(direction, Math.min(Math.max(size, MEASURED_PAGE), LARGEST_PAGE));
  if (isStuck(messages) && size < LARGEST_PAGE) messages = await read(direction, LARGEST_PAGE);

  const times = messages.map((message) => message.time);
  const ended = messages.length < MEASURED_PAGE;
  const stretch = backward
    ? { from: ended ? 0 : Math.min(...times) + 1, to: time >= present ? Infinity : time }
    : { from: time, to: ended ? Infinity : Math.max(...times) - 1 };
  if (!isStuck(messages)) return { messages, stretch, whole: true };

  // The page lies within one millisecond, which is whole only if a page from its other end meets this one.
  const ids = new Set(messages.map(({ id }) => id));
  const rest = await read(backward ? "forward" : "backward", LARGEST_PAGE);
  return {
    messages: [...messages, ...rest.filter(({ id }) => !ids.has(id))],
    stretch: backward ? { ...stretch, from } : { ...stretch, to: from },
    whole: rest.some(({ id }) => ids.has(id)),
  };
}

export async function fetchPage(link: Link, chatId: string, start: PageStart, call: Asking): Promise<FetchedPage> {
  const { archive, checked } = link;
  const mark = archive.messages.mark();
  const { messages, stretch, whole } = await readPage(link, chatId, start, call);
  if (!whole) return { stretch, messages, changes: archive.messages.put(messages) };

  // Only the pushes of an unbroken connection carry a page on to the present.
  const unbroken = link.checked === checked;
  const newest = Math.max(unbroken ? lastActivity(link, chatId) : 0, ...messages.map(({ time }) => time));
  const stretches = unbroken ? addStretch(checked.get(chatId) ?? [], stretch) : [];
  const changes = archive.transaction(() => {
    const vouched = stretch.to === Infinity ? { ...stretch, to: newest } : stretch;
    const found = archive.messages.putStretch(chatId, vouched, messages, mark);
    const live = stretches.at(-1);
    if (live?.to === Infinity) archive.coverage.setRechecked(chatId, { from: live.from, to: link.now() });
    return found;
  });
  if (unbroken) checked.set(chatId, stretches);
  return { stretch, messages, changes };
}

/** Makes the archive's answer to `request` the one that MAX would give, asking only for what is not checked. */
export async function checkPage(link: Link, chatId: string, request: PageRequest, call: Asking): Promise<void> {
  const backward = request.from === "newest";
  const { after, before, limit } = request;
  // A bound without an id leaves out its whole millisecond.
  const first = after ? after.time + (after.id === undefined ? 1 : 0) : 0;
  const last = before ? before.time - (before.id === undefined ? 1 : 0) : Infinity;
  let time = backward ? last : first;
  for (let held = 0;;) {
    call.signal.throwIfAborted();
    // One message repeats at the near edge, and one is not vouched for at the far one.
    const start = {
      time,
      direction: backward ? "backward" : "forward",
      size: first === last ? 1 : limit - held + 2,
    } as const;
    const stretch = link.checked.get(chatId)?.find(({ from, to }) => from <= time && time <= to) ??
      (await fetchPage(link, chatId, start, call)).stretch;
    if (backward ? stretch.from <= first : stretch.to >= last) return;
    time = backward ? stretch.from - 1 : stretch.to + 1;
    if (limit === Infinity) continue;
    held = link.archive.messages.page(chatId, { ...request, [backward ? "after" : "before"]: { time } }).length;
    if (held >= limit) return;
  }
}
