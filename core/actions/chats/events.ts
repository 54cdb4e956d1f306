import type { InputOf } from "../../input/fields.ts";
import { isServiceMessage } from "../../model.ts";
import { DAY } from "../../text/time.ts";
import type { Message } from "../../view/values.ts";
import type { AccountContext } from "../context.ts";
import { findChat } from "../find.ts";
import { type List, wanted } from "../list.ts";
import { withNames } from "../messages/read.ts";
import type { EVENTS_INPUT } from "./declarations.ts";
import { readBack } from "./read-back.ts";

/** MAX has no list of events: they are service messages among the rest. */
export async function listEvents(context: AccountContext, input: InputOf<typeof EVENTS_INPUT>): Promise<List<Message>> {
  const chat = await findChat(context, input.chat);
  const count = wanted(input, context.settings);
  const since = input.sinceTime ?? Date.now() - 7 * DAY;
  const read = await readBack(context, chat.id, since, (held) => held.filter(isServiceMessage).length > count);
  const events = read.filter(isServiceMessage);
  const shown = await withNames(context, events.slice(-count));
  return { items: shown.map((event) => context.view.message(event)), hasMore: events.length > count };
}
