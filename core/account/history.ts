import type { CallContext } from "../actions/action.ts";
import { readHistory } from "../protocol/operations/messages.ts";
import type { PageRequest } from "../store/messages.ts";
import { addStretch, type Stretch } from "../store/stretches.ts";
import type { Link } from "./link.ts";

const LARGEST_PAGE = 100;
/** The web client's page. Only a page shorter than this is known to mean the end, since MAX's maximum is unknown. */
const MEASURED_PAGE = 30;

export type Direction = "backward" | "forward";

/**
 * Fetches and stores the page that begins at `time` (Infinity for the newest), and returns the stretch that it
 * vouches for. More messages may share the millisecond at its far edge, so that one is left to the next page.
 */
export async function fetchPage(
  link: Link,
  chatId: string,
  { time, direction, size }: { time: number; direction: Direction; size: number },
  call: CallContext,
): Promise<Stretch> {
  const { archive } = link;
  const newestHeld = archive.messages.page(chatId, { limit: 1, from: "newest" })[0]?.time ?? 0;
  const present = Math.max(link.now(), newestHeld, archive.chats.get(chatId)?.lastEventTime ?? 0);
  const count = Math.min(Math.max(size, MEASURED_PAGE), LARGEST_PAGE);
  const page = await link.read(readHistory, { chatId, from: Math.max(1, Math.min(time, present)), [direction]: count }, call);
  const times = page.map((message) => message.time);
  const [oldest, newest] = [Math.min(...times), Math.max(0, ...times)];
  const ended = page.length < MEASURED_PAGE;
  const stretch = direction === "backward"
    ? { from: ended ? 0 : oldest + 1, to: time >= present ? Infinity : time }
    : { from: time, to: ended ? Infinity : newest - 1 };
  // A message pushed while the request was under way is not missing from the answer.
  const vouchedTo = Math.min(stretch.to, Math.max(newest, newestHeld));
  archive.messages.putStretch(chatId, { from: stretch.from, to: vouchedTo }, page);
  link.checked.set(chatId, addStretch(link.checked.get(chatId) ?? [], stretch));
  return stretch;
}

/** Makes the archive's answer to `request` the one that MAX would give, asking only for what this link has not checked. */
export async function checkPage(link: Link, chatId: string, request: PageRequest, call: CallContext): Promise<void> {
  const backward = request.from === "newest";
  const { after, before, limit } = request;
  // A bound without an id leaves out its whole millisecond.
  const first = after ? after.time + (after.id === undefined ? 1 : 0) : 0;
  const last = before ? before.time - (before.id === undefined ? 1 : 0) : Infinity;
  let time = backward ? last : first;
  for (let held = 0;;) {
    let stretch = link.checked.get(chatId)?.find(({ from, to }) => from <= time && time <= to);
    if (!stretch) {
      // One message repeats at the near edge, and one is not vouched for at the far one.
      const next = { time, direction: backward ? "backward" : "forward", size: first === last ? 1 : limit - held + 2 } as const;
      stretch = await fetchPage(link, chatId, next, call);
      if (stretch.from > stretch.to) stretch = await fetchPage(link, chatId, { ...next, size: LARGEST_PAGE }, call);
      // A whole page within one millisecond: no request reaches the rest of it, so it stays a hole in the coverage.
      if (stretch.from > stretch.to) stretch = { from: time, to: time };
    }
    if (backward ? stretch.from <= first : stretch.to >= last) return;
    time = backward ? stretch.from - 1 : stretch.to + 1;
    if (limit === Infinity) continue;
    held = link.archive.messages.page(chatId, { ...request, [backward ? "after" : "before"]: { time } }).length;
    if (held >= limit) return;
  }
}
