/** Nothing says that MAX replays the pushes of a time offline, so a connection that stays reads the gaps itself. */
import { isTurnedDown } from "../errors.ts";
import { type ChatRecord, isMuted } from "../model.ts";
import { oldestFirst } from "../store/message-row.ts";
import { peopleIn } from "../view/view.ts";
import type { Asking } from "./asking.ts";
import type { LiveEvent } from "./events.ts";
import { checkPage } from "./history.ts";
import type { Link } from "./link.ts";

/** A longer gap stays a hole, which `store status` shows and `store fetch` fills. */
const LONGEST_GAP = 1000;
/** The messages before a gap that are read again, for edits and deletions made meanwhile. */
const REREAD = 90;
/** An edit or a deletion need not move a chat's last event, so this many of the most active are read again anyway. */
const ALWAYS_REREAD = 5;
const UNREAD_AHEAD = 50;
const CHATS_AHEAD = 30;
const CHATS_AT_ONCE = 4;

/** Every message after the time `since`, oldest first. */
export async function readMissed(link: Link, since: number, call: Asking): Promise<LiveEvent[]> {
  await link.syncChats(call);
  const chats = link.archive.chats.all().filter(({ left, lastEventTime = 0 }) => !left && lastEventTime > since);
  const request = { after: { time: since }, limit: Infinity, from: "newest" } as const;
  await eachChat(chats, ({ id }) => checkPage(link, id, request, call));
  return chats.flatMap(({ id }) => link.archive.messages.page(id, request)).filter(({ deleted }) => !deleted)
    .sort(oldestFirst).map((message) => ({ type: "message", message, edited: false }));
}

/** The messages after the time `since`, and then what `live` tells that is not among them. */
export async function* afterMissed(link: Link, since: number, live: AsyncIterable<LiveEvent>, call: Asking) {
  const keyOf = (event: LiveEvent) =>
    event.type === "message" && !event.edited && `${event.message.chatId} ${event.message.id}`;
  const missed = await readMissed(link, since, call);
  const told = new Set(missed.map(keyOf));
  yield* missed.splice(0);
  for await (const event of live) if (!told.has(keyOf(event))) yield event;
}

/** Closes the gaps at the end of chats whose history is held, and reads what `inbox` is about to ask for. */
export async function catchUp(link: Link, call: Asking): Promise<void> {
  const { chats, coverage, messages } = link.archive;
  // Taken before any push adds a stretch beyond the gap.
  const heldTo = new Map(chats.all().map(({ id }) => [id, coverage.of(id).at(-1)?.to]));
  await link.recheckChats(call);
  const present = chats.all().filter(({ left }) => !left);

  const unread = present.filter((chat) => chat.unread && !isMuted(chat)).slice(0, CHATS_AHEAD);
  const newest = (chat: ChatRecord) => ({ limit: Math.min(chat.unread!, UNREAD_AHEAD), from: "newest" } as const);
  await eachChat(unread, (chat) => checkPage(link, chat.id, newest(chat), call));
  await link.syncPeople(peopleIn(unread.flatMap((chat) => messages.page(chat.id, newest(chat)))), call);

  const behind = present.filter(({ id }) => heldTo.get(id) !== undefined)
    .filter(({ id, lastEventTime = 0 }, place) => place < ALWAYS_REREAD || lastEventTime > heldTo.get(id)!);
  await eachChat(behind, async ({ id, lastEventTime = 0 }) => {
    const time = heldTo.get(id)!;
    if (lastEventTime <= time) return await checkPage(link, id, { limit: REREAD, from: "newest" }, call);
    await checkPage(link, id, { after: { time }, limit: LONGEST_GAP, from: "newest" }, call);
    await checkPage(link, id, { before: { time: time + 1 }, limit: REREAD, from: "newest" }, call);
  });
}

/** A chat that MAX will not show is skipped. Any other failure, a rate limit above all, stops the rest. */
async function eachChat(chats: readonly ChatRecord[], read: (chat: ChatRecord) => Promise<void>): Promise<void> {
  for (let at = 0; at < chats.length; at += CHATS_AT_ONCE) {
    await Promise.all(
      chats.slice(at, at + CHATS_AT_ONCE).map((chat) =>
        read(chat).catch((error) => {
          if (!isTurnedDown(error)) throw error;
        })
      ),
    );
  }
}
