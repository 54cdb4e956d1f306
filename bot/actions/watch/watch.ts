import type { Write } from "../../../core/actions/action.ts";
import type { InputOf } from "../../../core/input/fields.ts";
import { isoTime } from "../../../core/text/time.ts";

import type { Message, Person } from "../../../core/view/values.ts";
import { currentView } from "../../../core/view/view.ts";
import type { UpdateRecord } from "../../records/updates.ts";
import type { BotContext } from "../context.ts";
import { chatById, nameChats } from "../find.ts";
import { masked } from "../masked.ts";
import type { WATCH_INPUT } from "./declarations.ts";
import { feed, POLLING_STEP } from "./feed.ts";

export interface BotEvent {
  /** MAX's name for it, such as `message_created`. A type that is new to `max` is passed on too. */
  type: string;
  time: string;
  chatId?: string;
  chat?: string;
  /** Who pressed, joined, left or changed something. */
  person?: Person;
  message?: Message;
  /** Of a deleted message or comment. */
  messageId?: string;
  postId?: string;
  callbackId?: string;
  payload?: string;
}

function eventOf(context: BotContext, update: UpdateRecord): BotEvent {
  const view = currentView(context);
  const { type, time, chatId, person, news, removedMessageId, postId, callbackId, payload } = update;
  // A button may carry the code that its message spells out.
  const shown = masked(view, { payload, text: news?.message.text });
  return {
    type,
    time: isoTime(time),
    chatId,
    chat: chatId && view.title(chatById(context, chatId)),
    person: person && view.person(person),
    message: news && view.message(type.endsWith("_edited") ? { ...news.message, editedAt: time } : news.message),
    messageId: removedMessageId,
    postId,
    callbackId,
    payload: shown.payload,
  };
}

export async function* watch(
  context: BotContext,
  { once = false }: InputOf<typeof WATCH_INPUT>,
  write: Write,
): AsyncGenerator<BotEvent> {
  const [permit] = await write([POLLING_STEP], (permit) => Promise.resolve(permit));
  const asked = new Set<string>();
  let count = 0;
  if (!once) context.notice("Waiting for events. Ctrl-C stops.");
  for await (const update of feed(context, permit!, once)) {
    const { chat } = update;
    // A title is a nicety, and must not hold events up.
    if (chat && !asked.has(chat.id)) {
      await nameChats(context, [chatById(context, chat.id)]).catch(() => asked.add(chat.id));
    }
    yield eventOf(context, update);
    count++;
  }
  if (count === 0) context.notice("No event was waiting. While a webhook is set, they all go there.");
}
