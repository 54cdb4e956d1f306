import type { InputOf } from "../../input/fields.ts";
import { type ChatRecord, isMuted } from "../../model.ts";
import { oldestFirst, type Position } from "../../store/message-row.ts";
import type { Chat, Message } from "../../view/values.ts";
import type { AccountContext } from "../context.ts";
import { findChat } from "../find.ts";
import { type List, wanted } from "../list.ts";
import { transcribedOnRequest } from "../speech/on-request.ts";
import type { INBOX_INPUT } from "./declarations.ts";
import { nameLeftChats } from "./left-for-later.ts";
import { readPage, withNames } from "./read.ts";
import { shares } from "./shares.ts";

export interface Unshown {
  chats: number;
  messages: number;
}

export interface Inbox extends List<Message> {
  /** All the unread messages that are not shown, by the reason. */
  overLimit?: Unshown;
  muted?: Unshown;
  /** The first of the chats that they are in, each with how many. */
  leftForLater: Chat[];
}

/** The last message that `--new` has shown, by chat. */
type Cursors = Record<string, Required<Position>>;

/** The newest `count` messages that others sent. Own messages from another device can stand among them. */
async function newestIncoming(context: AccountContext, chat: ChatRecord, count: number, after?: Position) {
  for (let limit = count;; limit *= 2) {
    const page = await readPage(context, chat.id, { after, limit, from: "newest" });
    const incoming = page.filter(({ senderId, deleted }) => !deleted && senderId !== context.view.selfId);
    if (incoming.length >= count || page.length < limit) return incoming.slice(-count);
  }
}

async function newestUnread(context: AccountContext, chats: ChatRecord[], total: number, after?: Position) {
  const dealt = shares(chats.map(({ unread = 0 }) => unread), total);
  // Each of these chats has something unread, so only the first ones get a share.
  const opened = await Promise.all(
    chats.slice(0, total).map(async (chat, index) => {
      const share = dealt[index]!;
      const shown = await newestIncoming(context, chat, share, after);
      // Fewer than asked for: the rest is older than --since-time, or, offline, not in the archive.
      return { chat, shown, left: after && shown.length < share ? 0 : chat.unread! - shown.length };
    }),
  );
  return [...opened, ...chats.slice(total).map((chat) => ({ chat, shown: [], left: chat.unread! }))];
}

/** The chat list brings each chat's last message, so one that shares the cursor's millisecond is in the archive. */
function isLastIn(
  { archive }: AccountContext,
  { id, lastEventTime = Infinity }: ChatRecord,
  cursor: Position,
): boolean {
  return cursor.time >= lastEventTime &&
    archive.messages.page(id, { after: cursor, limit: 1, from: "oldest" }).length === 0;
}

/** Oldest first, and a cursor moves only past what is shown, so that repeated runs show everything once. */
async function unreadSinceLast(context: AccountContext, chats: ChatRecord[], total: number, since?: Position) {
  const key = `inbox ${context.caller.role} ${context.view.selfId}`;
  const cursors = context.data.facts.get<Cursors>(key) ?? {};
  const parts = [];
  let room = total;
  for (const chat of chats) {
    const cursor = cursors[chat.id];
    const after = cursor && cursor.time > (since?.time ?? -1) ? cursor : since;
    if (cursor && isLastIn(context, chat, cursor)) continue;
    // Each chat costs a request, so one is not opened only to be counted.
    if (room === 0 && !cursor) {
      parts.push({ chat, shown: [], left: chat.unread! });
      continue;
    }
    const fresh = await newestIncoming(context, chat, chat.unread!, after);
    const shown = fresh.slice(0, room);
    room -= shown.length;
    parts.push({ chat, shown, left: fresh.length - shown.length });
  }
  const moved = parts.flatMap(({ chat, shown }) => shown.slice(-1).map(({ id, time }) => [chat.id, { id, time }]));
  return {
    parts,
    commit: () => context.data.facts.update<Cursors>(key, (held) => ({ ...held, ...Object.fromEntries(moved) })),
  };
}

function unshownIn(chats: readonly ChatRecord[]): Unshown | undefined {
  if (chats.length === 0) return undefined;
  return { chats: chats.length, messages: chats.reduce((sum, { unread = 0 }) => sum + unread, 0) };
}

export async function inbox(context: AccountContext, input: InputOf<typeof INBOX_INPUT>): Promise<Inbox> {
  const { view, link } = context;
  await link?.syncChats(context);
  const scope = input.chat === undefined ? view.unreadChats() : [await findChat(context, input.chat)];
  const unread = scope.filter((chat) =>
    chat.unread && !chat.left && (chat.lastEventTime ?? Infinity) >= (input.sinceTime ?? 0)
  );
  const isSkipped = (chat: ChatRecord) => !input.muted && input.chat === undefined && isMuted(chat);
  const [chats, muted] = [unread.filter((chat) => !isSkipped(chat)), unread.filter(isSkipped)];
  const total = wanted(input, context.settings);
  const since = input.sinceTime === undefined ? undefined : { time: input.sinceTime - 1 };
  const { parts, commit } = input.new
    ? await unreadSinceLast(context, chats, total, since)
    : { parts: await newestUnread(context, chats, total, since), commit: undefined };
  const named = await withNames(context, parts.flatMap(({ shown }) => shown).sort(oldestFirst));
  const records = await transcribedOnRequest(context, input, named);
  const overLimit = parts.filter(({ left }) => left > 0).map(({ chat, left }) => ({
    ...chat,
    unread: left,
  }));
  const items = records.map((record) => view.messageInChat(record));
  commit?.();
  return {
    items,
    hasMore: overLimit.length > 0,
    overLimit: unshownIn(overLimit),
    muted: unshownIn(muted),
    leftForLater: nameLeftChats(view, [...overLimit, ...muted], total),
  };
}
