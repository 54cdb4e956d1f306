import type { EXPORT_INPUT, FETCH_INPUT, SEARCH_INPUT } from "../../../core/actions/store/declarations.ts";
import type { InputOf } from "../../../core/input/fields.ts";
import type { BotContext } from "../context.ts";
import { findKnownChat, nameChats, watchHint } from "../find.ts";

export async function search(context: BotContext, input: InputOf<typeof SEARCH_INPUT>) {
  const { searchIn } = await import("../../../core/actions/store/search.ts");
  return await searchIn(
    context,
    input,
    input.chat === undefined ? undefined : await findKnownChat(context, input.chat),
  );
}

async function chatsOf(context: BotContext, typed: string | undefined) {
  const chats = typed === undefined ? context.view.chatRecords() : [await findKnownChat(context, typed)];
  if (chats.length === 0) context.notice(watchHint(context));
  return chats;
}

export async function fetchHistory(context: BotContext, input: InputOf<typeof FETCH_INPUT>) {
  const { fetchChats } = await import("../../../core/actions/store/fetch-chats.ts");
  const { readBack } = await import("../history.ts");
  const chats = (await chatsOf(context, input.chat)).filter(({ left }) => !left || !input.all);
  await nameChats(context, chats);
  return await fetchChats(context, { ...input, pause: input.pause ?? 0 }, chats, {
    readBack: (chatId, time, size) => readBack(context, chatId, time, size),
  });
}

export async function exportHistory(context: BotContext, input: InputOf<typeof EXPORT_INPUT>) {
  const { exportChats } = await import("../../../core/actions/store/export-chats.ts");
  const files = input.withFiles ? (await import("../messages/download.ts")).botFiles(context) : undefined;
  return await exportChats(context, input, await chatsOf(context, input.chat), files);
}
