/** Moderation by the account. */
import type { LiveEvent } from "../../account/events.ts";
import type { InputOf } from "../../input/fields.ts";
import { removeMembers } from "../../protocol/operations/members.ts";
import { deleteMessages } from "../../protocol/operations/messages.ts";
import type { Write } from "../action.ts";
import { adminsOf, findGroup, refreshed, storeChat } from "../chats/group.ts";
import { type AccountContext, online } from "../context.ts";
import { readPage, withNames } from "../messages/read.ts";
import type { MODERATE_INPUT } from "./declarations.ts";
import type { Arrival } from "./group.ts";
import { type GroupRules, rulesOf } from "./rules.ts";
import { runModeration } from "./run.ts";

export async function showRules(context: AccountContext, input: { chat: string }): Promise<GroupRules> {
  return rulesOf(context, await findGroup(context, input.chat));
}

async function* arrivalsIn(chatId: string, events: AsyncIterable<LiveEvent>): AsyncGenerator<Arrival> {
  for await (const event of events) {
    if (event.type === "message" && event.message.chatId === chatId) {
      yield { messageId: event.message.id, edited: event.edited };
    }
  }
}

export async function moderate(context: AccountContext, input: InputOf<typeof MODERATE_INPUT>, write: Write) {
  const chat = await findGroup(context, input.chat);
  const chatId = chat.id;
  return runModeration(
    context,
    {
      chat,
      messagesAfter: async (after) =>
        withNames(context, await readPage(context, chatId, { after, limit: Infinity, from: "newest" })),
      adminIds: async () => adminsOf(await refreshed(context, chat)),
      deleteMessage: (permit, id) =>
        online(context).write(permit, deleteMessages, { chatId, messageIds: [id], forEveryone: true }, context),
      removePerson: async (permit, id) =>
        storeChat(
          context,
          chat,
          await online(context).write(permit, removeMembers, { chatId, personIds: [id] }, context),
        ),
      arrivals: (signal) => arrivalsIn(chatId, online(context).events({ signal })),
    },
    input,
    write,
  );
}
