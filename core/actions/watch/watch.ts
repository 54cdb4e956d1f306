import { afterMissed } from "../../account/catch-up.ts";
import type { LiveEvent } from "../../account/events.ts";
import type { InputOf } from "../../input/fields.ts";
import type { Reactions } from "../../model.ts";
import { isoTime } from "../../text/time.ts";
import type { Chat, Message } from "../../view/values.ts";
import { currentView, peopleIn, type View } from "../../view/view.ts";
import { type AccountContext, online } from "../context.ts";
import { findChat } from "../find.ts";
import type { WATCH_INPUT } from "./declarations.ts";

type InChat = { chatId: string; chat: string };

/** A message keeps its usual fields, so what reads `messages list` reads this too. */
export type WatchEvent =
  | { event: "message" | "edited" } & Message
  | { event: "deleted"; messageIds: string[] } & InChat
  | { event: "reactions"; messageId: string; reactions: Reactions["counts"] } & InChat
  | { event: "read"; personId: string; person: string; until: string } & InChat
  | { event: "chat" } & InChat & Pick<Chat, "kind" | "unread" | "left">;

type ChatEvent = Exclude<LiveEvent, { type: "connection" }>;

function chatIdOf(event: ChatEvent): string {
  return event.type === "message" ? event.message.chatId : event.type === "chat" ? event.chat.chat.id : event.chatId;
}

function shown(event: ChatEvent, view: View): WatchEvent {
  if (event.type === "message") {
    return { event: event.edited ? "edited" : "message", ...view.messageInChat(event.message) };
  }
  const chatId = chatIdOf(event);
  const { title, kind, unread, left } = view.chat(view.chatRecord(chatId) ?? { id: chatId, kind: "group" });
  const place = { chatId, chat: title };
  switch (event.type) {
    case "deleted":
      return { event: "deleted", ...place, messageIds: event.messageIds };
    case "reactions":
      return { event: "reactions", ...place, messageId: event.messageId, reactions: event.reactions.counts };
    case "read":
      return {
        event: "read",
        ...place,
        personId: event.personId,
        person: view.name(event.personId),
        until: isoTime(event.mark),
      };
    case "chat":
      return { event: "chat", ...place, kind, unread, left };
  }
}

export async function* watch(context: AccountContext, input: InputOf<typeof WATCH_INPUT>): AsyncGenerator<WatchEvent> {
  const link = online(context);
  const done = new AbortController();
  const live = link.events({ signal: AbortSignal.any([context.signal, done.signal]) });
  try {
    const only = input.chat === undefined ? undefined : (await findChat(context, input.chat)).id;
    await link.syncChats(context);
    context.notice("Watching. Nothing is marked as read.");
    let left = input.limit ?? Infinity;
    const events = input.sinceTime === undefined ? live : afterMissed(link, input.sinceTime - 1, live, context);
    for await (const event of events) {
      if (event.type === "connection") {
        context.notice(event.up ? "Connected again." : "The connection to MAX is down. What is missed will follow.");
        continue;
      }
      const wanted = input.events
        ? !(event.type === "read" && event.markedUnread)
        : event.type === "message" && !event.edited;
      if (!wanted || (only !== undefined && only !== chatIdOf(event))) continue;
      if (event.type === "message") await link.nameWhatIsNew(peopleIn([event.message]), context);
      const view = currentView(context);
      if (!view.sees(chatIdOf(event))) continue;
      yield shown(event, view);
      if (--left === 0) return;
    }
  } finally {
    done.abort();
  }
}
