import type { Write } from "../../../core/actions/action.ts";
import type { MODERATE_INPUT } from "../../../core/actions/moderation/declarations.ts";
import type { Arrival } from "../../../core/actions/moderation/group.ts";
import { type GroupRules, rulesOf } from "../../../core/actions/moderation/rules.ts";
import { runModeration } from "../../../core/actions/moderation/run.ts";
import { badInput, notFound, toMaxError } from "../../../core/errors.ts";
import type { InputOf } from "../../../core/input/fields.ts";
import type { ChatRecord } from "../../../core/model.ts";
import type { Permit } from "../../../core/policy/permit.ts";
import { mainList } from "../../records/fields.ts";
import { fetchAdmins } from "../chats/members.ts";
import { ask, type BotContext, online } from "../context.ts";
import { findKnownChat } from "../find.ts";
import { LARGEST_PAGE, readBack, readPage } from "../history.ts";
import { outlastFaults } from "../watch/faults.ts";

const LOOK_EVERY_MS = 2000;

function asGroup(chat: ChatRecord): ChatRecord {
  if (chat.kind !== "dialog") return chat;
  throw badInput("Only a group or a channel can be moderated.", "Their ids are negative.");
}

export async function showRules(context: BotContext, input: { chat: string }): Promise<GroupRules> {
  return rulesOf(context, asGroup(await findKnownChat(context, input.chat)));
}

/** Looks at history rather than taking events, which would leave none for `watch` and fail beside a webhook. */
async function* arrivalsIn(context: BotContext, chatId: string, signal: AbortSignal): AsyncGenerator<Arrival> {
  const latest = () => context.archive.messages.page(chatId, { limit: LARGEST_PAGE, from: "newest" });
  let known = latest();
  while (true) {
    await online(context).clock.sleep(LOOK_EVERY_MS, signal);
    await outlastFaults(context, Infinity, () => readBack(context, chatId, Infinity, LARGEST_PAGE));
    const texts = new Map(known.map(({ id, text }) => [id, text]));
    const knownUntil = known.at(-1)?.time ?? 0;
    known = latest();
    for (const { id, time, text } of known) {
      if (texts.has(id) ? texts.get(id) !== text : time >= knownUntil) yield { messageId: id, edited: texts.has(id) };
    }
  }
}

/** MAX declines to remove someone who has left in the same words as for a missing right. A run goes on past the first. */
async function removePerson(context: BotContext, permit: Permit, chatId: string, user_id: string): Promise<void> {
  try {
    await online(context).write(permit, { id: "removeMember", parameters: { chatId, user_id } }, context);
  } catch (error) {
    if (toMaxError(error).code !== "provider_error") throw error;
    const members = mainList(await ask(context, "getMembers", { chatId, user_ids: [user_id] }), "members");
    throw members.length > 0 ? error : notFound("They have left already.", "Nothing more is needed.");
  }
}

export async function moderate(context: BotContext, input: InputOf<typeof MODERATE_INPUT>, write: Write) {
  const { api, memory } = context;
  const known = await findKnownChat(context, input.chat);
  const chatId = known.id;
  // Its own link, which anyone may post, is known only from MAX.
  const chat = asGroup(api ? memory.learnChat(await ask(context, "getChat", { chatId })) : known);
  const patiently = <Result>(read: () => Promise<Result>) =>
    input.watch ? outlastFaults(context, Infinity, read) : read();
  return runModeration(
    context,
    {
      chat,
      messagesAfter: (after) => patiently(() => readPage(context, chatId, { after, limit: Infinity, from: "newest" })),
      adminIds: async () => (await patiently(() => fetchAdmins(context, chatId))).map(({ person }) => person.id),
      deleteMessage: (permit, message_id) =>
        online(context).write(permit, { id: "deleteMessage", parameters: { message_id } }, context, chatId),
      removePerson: (permit, id) => removePerson(context, permit, chatId, id),
      arrivals: (signal) => arrivalsIn(context, chatId, signal),
    },
    input,
    write,
  );
}
