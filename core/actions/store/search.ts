import { notFound } from "../../errors.ts";
import type { InputOf } from "../../input/fields.ts";
import type { ChatRecord, MessageRecord } from "../../model.ts";
import type { TextRange } from "../../store/codes.ts";
import { holesOf } from "../../store/holes.ts";
import { searchArchive } from "../../store/search/search.ts";
import { isoTime } from "../../text/time.ts";
import { personByName } from "../../view/match.ts";
import type { Message } from "../../view/values.ts";
import { unlessAborted } from "../../waiting.ts";
import type { AccountContext, ArchiveContext } from "../context.ts";
import { findChat } from "../find.ts";
import { type List, wanted } from "../list.ts";
import type { SEARCH_INPUT } from "./declarations.ts";
import { indexAside } from "./index-aside.ts";
import { periodOf } from "./spans.ts";

type Input = InputOf<typeof SEARCH_INPUT>;

export interface Hit extends Message {
  /** Where the query matches `text`, in UTF-16 code units. */
  highlights: TextRange[];
  /** The same for `forwarded.text` and `transcript`. */
  transcriptHighlights?: TextRange[];
  forwardedHighlights?: TextRange[];
  /** The held messages around it, with `context`. */
  before?: Message[];
  after?: Message[];
}

/** What a search could not have seen. */
export interface Unseen {
  /** How many of the chats searched are not held whole in the period asked for. */
  chatsWithHoles: number;
  chatsSearched: number;
  /** The archive has heard of nothing later. */
  after?: string;
  hint?: string;
}

export interface SearchAnswer extends List<Hit> {
  /** The query found nothing, and these are the hits of the same keys in the other keyboard layout. */
  correctedQuery?: string;
  unseen: Unseen;
}

function senderId({ view, profile }: ArchiveContext, typed: string): string {
  if (/^(?:me|я)$/i.test(typed)) return view.selfId;
  const id = /^(?:user:)?(\d+)$/.exec(typed)?.[1] ?? personByName(view, typed)?.id;
  if (id !== undefined) return id;
  throw notFound(
    "Nobody in the archive has that name.",
    `Give an id, or fetch their chat with \`${profile.command} store fetch\`.`,
  );
}

function unseen({ view, archive, profile }: ArchiveContext, input: Input, chat: ChatRecord | undefined): Unseen {
  const period = periodOf(input);
  const { chats, withHoles, latest } = chat
    ? {
      chats: 1,
      withHoles: Math.min(1, holesOf(chat, archive.coverage.of(chat.id), period).length),
      latest: chat.lastEventTime,
    }
    : archive.coverage.summary(period, view.hiddenChats);
  return {
    chatsWithHoles: withHoles,
    chatsSearched: chats,
    after: latest && latest < period.to ? isoTime(latest) : undefined,
    hint: withHoles > 0 || chats === 0
      ? `\`${profile.command} store fetch ${chat?.id ?? "--all"}\` fetches the rest.`
      : undefined,
  };
}

/** The search of an account or of a bot, each of which finds a chat in its own way. */
export async function searchIn(context: ArchiveContext, input: Input, chat?: ChatRecord): Promise<SearchAnswer> {
  const { archive, view } = context;
  const { from: since, to: until } = periodOf(input);
  const options = {
    chatId: chat?.id,
    senderId: input.from === undefined ? undefined : senderId(context, input.from),
    since,
    until,
    has: input.has,
    exact: input.exact,
    limit: wanted(input, context.settings),
    excludeChats: view.hiddenChats,
    maskCodes: view.masksCodes,
  };
  await unlessAborted(indexAside(context), context.signal);
  const { messages, hasMore, correctedQuery, highlights } = searchArchive(archive, input.query ?? "", options);

  const around = (record: MessageRecord, side: "before" | "after") => {
    if (!input.context) return undefined;
    const request = { [side]: record, limit: input.context, from: side === "before" ? "newest" : "oldest" } as const;
    return archive.messages.page(record.chatId, request).map((one) => view.message(one));
  };
  const items = messages.map((record): Hit => {
    const message = view.messageInChat(record);
    return {
      ...message,
      highlights: highlights(message.text),
      forwardedHighlights: message.forwarded && highlights(message.forwarded.text),
      transcriptHighlights: message.transcript === undefined ? undefined : highlights(message.transcript),
      before: around(record, "before"),
      after: around(record, "after"),
    };
  });
  return { items, hasMore, correctedQuery, unseen: unseen(context, input, chat) };
}

export async function searchMessages(context: AccountContext, input: Input): Promise<SearchAnswer> {
  return await searchIn(context, input, input.chat === undefined ? undefined : await findChat(context, input.chat));
}
