import type { InputOf } from "../../input/fields.ts";
import type { ChatRecord } from "../../model.ts";
import { holesOf } from "../../store/holes.ts";
import type { AccountContext, ArchiveContext } from "../context.ts";
import { findChat } from "../find.ts";
import { firstOf, type List, mapList, wanted } from "../list.ts";
import type { STATUS_INPUT } from "./declarations.ts";
import { fetchHint, periodOf, type Span, toSpan } from "./spans.ts";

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

export function chatStatus({ archive, view }: ArchiveContext, chat: ChatRecord): ChatStatus {
  const stretches = archive.coverage.of(chat.id);
  const holes = holesOf(chat, stretches);
  const rechecked = archive.coverage.rechecked(chat.id);
  return {
    chatId: chat.id,
    title: view.title(chat),
    messages: archive.messages.count(chat.id),
    whole: holes.length === 0,
    stretches: stretches.map(toSpan),
    holes: holes.map(toSpan),
    rechecked: rechecked && toSpan(rechecked),
  };
}

function statusOfChat(context: ArchiveContext, chat: ChatRecord): StoreStatus {
  const status = chatStatus(context, chat);
  return {
    items: [status],
    hasMore: false,
    totals: { chats: 1, wholeChats: Number(status.whole), messages: status.messages },
    hint: status.whole || chat.left ? undefined : fetchHint(context.profile, chat.id),
  };
}

/** Only the chats that are shown are read and counted one by one. */
function statusOfAll(context: ArchiveContext, count: number): StoreStatus {
  const { archive: { coverage, messages }, view } = context;
  const present = coverage.summary(periodOf({}), view.hiddenChats);
  const absent = view.absentChats();
  const shown = firstOf([...view.findChats("", ({ left }) => !left, count + 1), ...absent], count);
  const wholeAbsent = absent.filter((chat) => holesOf(chat, coverage.of(chat.id)).length === 0);
  return {
    ...mapList(shown, (chat) => chatStatus(context, chat)),
    totals: {
      chats: present.chats + absent.length,
      wholeChats: present.chats - present.withHoles + wholeAbsent.length,
      messages: view.hiddenChats.reduce((rest, id) => rest - messages.count(id), messages.count()),
    },
    hint: present.withHoles > 0 ? fetchHint(context.profile, "--all") : undefined,
  };
}

export async function storeStatus(context: AccountContext, input: InputOf<typeof STATUS_INPUT>): Promise<StoreStatus> {
  if (input.chat === undefined) return statusOfAll(context, wanted(input, context.settings));
  return statusOfChat(context, await findChat(context, input.chat));
}
