/** The chat list is fetched whole once. Each later login reads back only as far as what the archive already has. */
import { toMaxError } from "../errors.ts";
import { chatInfo, listChats, oldestEventTime } from "../protocol/operations/chats.ts";
import { LOGIN_CHATS } from "../protocol/operations/session.ts";
import type { ChatEntry } from "../protocol/records/chat.ts";
import { DAY } from "../text/time.ts";
import type { Asking } from "./asking.ts";
import type { Session } from "./session.ts";

/** Kept in the archive, beside the rows that it speaks of. */
const CHAT_LIST_MARK = "chat list";

interface Mark {
  /** Every chat whose last event is older than this is in the archive. */
  until: number;
  wholeAt: number;
}

/** Renames and departures move no chat up the list, so one that costs few requests is fetched whole once a day. */
const CHEAP_LIST = 500;
/** One this short is also fetched whole whenever a name depends on it. */
export const SHORT_LIST = 100;
const CHATS_PER_REQUEST = 50;

/** Says whether it read the list to its end, as it does when `toEnd` asks for that. */
export async function syncChatList(session: Session, toEnd: boolean, call: Asking): Promise<boolean> {
  const { archive, login, resumedFrom } = session;
  const mark = archive.meta.get<Mark>(CHAT_LIST_MARK);
  const due = resumedFrom === undefined && !archive.chats.hasMoreThan(CHEAP_LIST) &&
    Math.abs(Date.now() - (mark?.wholeAt ?? 0)) > DAY;
  const whole = mark === undefined || due || toEnd;
  const until = whole ? 0 : resumedFrom ?? mark.until;

  const seen = new Set(login.chats.map(({ chat }) => chat.id));
  const first = resumedFrom === undefined ? login.chatMarker : oldestEventTime(login.chats) ?? login.resume.time;
  const deltaSuffices = !whole && resumedFrom !== undefined && login.chats.length < LOGIN_CHATS;
  const readTo = deltaSuffices ? Infinity : await readPages(session, { first, until, seen }, call);

  // Reading on another device moves no chat up the list, and a chat that was left is simply missing from it.
  const doubtful = archive.chats.all().filter(({ id, left, unread, lastEventTime = 0, joinPending }) =>
    !seen.has(id) && !left && !joinPending && lastEventTime <= login.resume.time && (unread || lastEventTime > readTo)
  );
  await refreshChats(session, doubtful.map(({ id }) => id), call);
  // A dialog is called after its partner, who may have taken another name since.
  if (whole) await session.refreshPeople(archive.chats.all().flatMap(({ partnerId }) => partnerId ?? []), call);
  const wholeAt = whole ? Date.now() : mark.wholeAt;
  archive.meta.set(CHAT_LIST_MARK, { until: Math.max(login.resume.chatsSync, until), wholeAt } satisfies Mark);
  return whole;
}

/** Reads pages until they are older than `until`, and returns the time down to which the list has been seen. */
async function readPages(
  session: Session,
  { first, until, seen }: { first: number; until: number; seen: Set<string> },
  call: Asking,
): Promise<number> {
  let asked = Infinity;
  for (let next = first, barren = 0; next > 0 && barren < 2;) {
    if (next < until) return next;
    // A page can end between two chats of one millisecond, so the next begins with that millisecond again.
    const marker = [next + 1, next].find((time) => time < asked);
    if (marker === undefined) break;
    const page = await session.read(listChats, { marker }, call);
    session.storeChats(page.chats, { listed: true });
    const before = seen.size;
    for (const { chat } of page.chats) seen.add(chat.id);
    barren = seen.size > before ? 0 : barren + 1;
    call.progress?.({ label: "Reading the chat list", done: seen.size, unit: "chats" });
    [asked, next] = [marker, page.marker];
  }
  return 0;
}

/** Asks for these chats again. One that MAX no longer shows has been left. */
export async function refreshChats(session: Session, ids: readonly string[], call: Asking): Promise<void> {
  for (let at = 0; at < ids.length; at += CHATS_PER_REQUEST) {
    const chatIds = ids.slice(at, at + CHATS_PER_REQUEST);
    const found = await session.read(chatInfo, { chatIds }, call).catch(
      async (thrown): Promise<ChatEntry[] | undefined> => {
        const error = toMaxError(thrown);
        if (error.code !== "not_found" && error.details.providerCode !== "chat.denied") throw error;
        if (chatIds.length === 1) return [];
        // The refusal does not say which chat it is about.
        const half = chatIds.length >> 1;
        await refreshChats(session, chatIds.slice(0, half), call);
        return void await refreshChats(session, chatIds.slice(half), call);
      },
    );
    if (found === undefined) continue;
    session.storeChats(found);
    for (const id of chatIds) {
      if (!found.some(({ chat }) => chat.id === id)) session.archive.chats.update(id, { left: true, unread: 0 });
    }
  }
}
