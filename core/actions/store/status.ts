import type { InputOf } from "../../input/fields.ts";
import type { ChatRecord } from "../../model.ts";
import { holesOf } from "../../store/holes.ts";
import type { AccountContext, ArchiveContext } from "../context.ts";
import { findChat } from "../find.ts";
import { firstOf, type List, mapList, wanted } from "../list.ts";
import type { STATUS_INPUT } from "./declarations.ts";
import { type Span, toSpan } from "./spans.ts";

export interface ChatStatus {
  chatId: string;
  title: string;
  messages: number;
  /** Held from the chat's start to its last known activity. */
  whole: boolean;
  stretches: Span[];
  holes: Span[];
  /** At `to`, edits and deletions were repaired as far back as `from`. */
  rechecked?: Span;
}

export interface StoreStatus extends List<ChatStatus> {
  totals: { chats: number; wholeChats: number; messages: number };
  hint?: string;
}

/** The chats that the caller sees, with any of which the archive has only messages. */
export function heldChats({ archive, view }: ArchiveContext, counts = archive.messages.counts()): ChatRecord[] {
  const listed = view.chatRecords();
  const ids = new Set(listed.map(({ id }) => id));
  const unlisted = [...counts].filter(([id, count]) => count > 0 && !ids.has(id) && view.sees(id));
  return [...listed, ...unlisted.map(([id]): ChatRecord => view.chatRecord(id) ?? { id, kind: "group" })];
}

export function chatStatus({ archive, view }: ArchiveContext, chat: ChatRecord, messages: number): ChatStatus {
  const stretches = archive.coverage.of(chat.id);
  const holes = holesOf(chat, stretches);
  const rechecked = archive.coverage.rechecked(chat.id);
  return {
    chatId: chat.id,
    title: view.title(chat),
    messages,
    whole: holes.length === 0,
    stretches: stretches.map(toSpan),
    holes: holes.map(toSpan),
    rechecked: rechecked && toSpan(rechecked),
  };
}

export async function storeStatus(context: AccountContext, input: InputOf<typeof STATUS_INPUT>): Promise<StoreStatus> {
  const { archive, profile } = context;
  const counts = archive.messages.counts();
  const chats = input.chat === undefined ? heldChats(context, counts) : [await findChat(context, input.chat)];
  const count = (chat: ChatRecord) => counts.get(chat.id) ?? 0;
  const coverage = archive.coverage.all();
  const lacking = chats.filter((chat) => holesOf(chat, coverage[chat.id]).length > 0);
  const scope = input.chat === undefined ? "--all" : chats[0]!.id;
  return {
    ...mapList(firstOf(chats, wanted(input, context.settings)), (chat) => chatStatus(context, chat, count(chat))),
    totals: {
      chats: chats.length,
      wholeChats: chats.length - lacking.length,
      messages: chats.reduce((sum, chat) => sum + count(chat), 0),
    },
    hint: lacking.some(({ left }) => !left)
      ? `\`${profile.command} store fetch ${scope}\` fills the holes.`
      : undefined,
  };
}
