import { fetchPage } from "../../account/history.ts";
import type { InputOf } from "../../input/fields.ts";
import { readHistory } from "../../protocol/operations/messages.ts";
import { SECOND } from "../../text/time.ts";
import { peopleIn } from "../../view/view.ts";
import { type AccountContext, online } from "../context.ts";
import { findChat } from "../find.ts";
import type { FETCH_INPUT } from "./declarations.ts";
import { fetchChats } from "./fetch-chats.ts";

/** Well under the pace of all requests, so that a send never waits behind a fetch. */
const BULK_PAUSE = 5 * SECOND;

export async function fetchHistory(context: AccountContext, input: InputOf<typeof FETCH_INPUT>) {
  const { view, profile, settings } = context;
  const link = online(context);
  await link.syncChats(context);
  const chats = input.chat === undefined
    ? view.chatRecords().filter(({ left, joinPending }) => !left && !joinPending)
    : [await findChat(context, input.chat)];
  const unpaced = profile.isLoopback && settings.requestsPerMinute === undefined;
  return await fetchChats(context, { ...input, pause: input.pause ?? (unpaced ? 0 : BULK_PAUSE) }, chats, {
    async readBack(chatId, time, size) {
      const page = await fetchPage(link, chatId, { time, direction: "backward", size }, context);
      await link.syncPeople(peopleIn(page.messages), context);
      return page;
    },
    checked: (chatId) => link.checked.get(chatId) ?? [],
    rest: (ms) => link.rest(ms, context),
    startOf: async (chatId) => (await link.read(readHistory, { chatId, from: 1, forward: 1 }, context))[0]?.time,
  });
}
