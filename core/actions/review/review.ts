import type { InputOf } from "../../input/fields.ts";
import { type ChatRecord, isMuted, type MessageRecord } from "../../model.ts";
import { oldestFirst } from "../../store/message-row.ts";
import { DAY, isoTime } from "../../text/time.ts";
import type { Chat, Message } from "../../view/values.ts";
import { readBack } from "../chats/read-back.ts";
import type { AccountContext } from "../context.ts";
import { findChat } from "../find.ts";
import { type List, wanted } from "../list.ts";
import { nameLeftChats } from "../messages/left-for-later.ts";
import { readPage, withNames } from "../messages/read.ts";
import { shares } from "../messages/shares.ts";
import { transcribedOnRequest } from "../speech/on-request.ts";
import type { REVIEW_INPUT } from "./declarations.ts";

export interface Review extends List<Message> {
  since: string;
  /** How many chats are over the limit, in part or whole. */
  overLimit?: { chats: number };
  /** The first of them. */
  leftForLater: Chat[];
}

async function waitingIn(context: AccountContext, chat: ChatRecord, since: number): Promise<MessageRecord[]> {
  const { archive, view } = context;
  const isOwn = ({ senderId }: MessageRecord) => senderId === view.selfId;
  // Where the last word is the account's own, there is nothing to ask MAX.
  const [last] = archive.messages.page(chat.id, { limit: 1, from: "newest" });
  if (last && isOwn(last) && last.time >= (chat.lastEventTime ?? Infinity) && last.attachments.length === 0) return [];
  const { unanswered } = await import("./unanswered.ts");
  const messages = await readBack(context, chat.id, since, (held) => held.some(isOwn));
  return unanswered(chat, messages, archive.people.get(view.selfId) ?? { id: view.selfId });
}

/** Nobody waits in a channel or behind a bot, and muting or blocking says that they may. */
function mayBeWaiting({ archive }: AccountContext, chat: ChatRecord): boolean {
  if (chat.kind === "group") return !isMuted(chat);
  const partner = chat.partnerId === undefined ? undefined : archive.people.get(chat.partnerId);
  return chat.kind === "dialog" && !partner?.isBot && partner?.status !== "blocked";
}

export async function review(context: AccountContext, input: InputOf<typeof REVIEW_INPUT>): Promise<Review> {
  const { view, link } = context;
  await link?.syncChats(context);
  const since = input.sinceTime ?? Date.now() - (input.unanswered ? 7 : 1) * DAY;
  const total = wanted(input, context.settings);
  const unopened = input.chat !== undefined ? [await findChat(context, input.chat)] : view.chatsActiveSince(since)
    .filter((chat) => !chat.joinPending && (!input.unanswered || mayBeWaiting(context, chat)));
  const read = (chat: ChatRecord) =>
    input.unanswered
      ? waitingIn(context, chat, since)
      : readPage(context, chat.id, { after: { time: since - 1 }, limit: total + 1, from: "newest" });

  // Each chat costs a request, so no more are opened than can show a message.
  const parts: { chat: ChatRecord; messages: MessageRecord[] }[] = [];
  while (unopened.length > 0 && parts.length < total) {
    const next = unopened.splice(0, Math.min(total - parts.length, 20));
    const opened = await Promise.all(next.map(async (chat) => ({ chat, messages: await read(chat) })));
    parts.push(...opened.filter(({ messages }) => messages.length > 0));
    context.progress({
      label: "Reading",
      done: parts.length,
      total: Math.min(total, parts.length + unopened.length),
      unit: "chats",
    });
  }

  const dealt = shares(parts.map(({ messages }) => messages.length), total);
  const named = await withNames(
    context,
    parts.flatMap(({ messages }, index) => messages.slice(-dealt[index]!)).sort(oldestFirst),
  );
  const shown = await transcribedOnRequest(context, input, named);
  const cut = parts.filter(({ messages }, index) => messages.length > dealt[index]!).map(({ chat }) => chat);
  const left = [...cut, ...unopened];
  return {
    items: shown.map((message) => view.messageInChat(message)),
    hasMore: left.length > 0,
    since: isoTime(since),
    overLimit: left.length > 0 ? { chats: left.length } : undefined,
    leftForLater: nameLeftChats(view, left, total),
  };
}
