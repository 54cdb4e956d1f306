import { badInput, type MaxError, notFound, toMaxError } from "../../../errors.ts";
import type { ChatRecord } from "../../../model.ts";
import { joinChat, leaveChat, linkInfo } from "../../../protocol/operations/chats.ts";
import type { ChatDetails, Person } from "../../../view/values.ts";
import type { Write } from "../../action.ts";
import { type AccountContext, online } from "../../context.ts";
import { inChat } from "../../preview.ts";
import { findGroup, storeChat } from "../group.ts";

export type Inspected = (ChatDetails & { joined: boolean }) | (Person & { kind: "person" });

/** A link as it gets pasted: with or without its scheme, with a tracking query, or as a public @name. */
function wholeLink(typed: string): string {
  const path = /^(?:(?:https?:\/\/)?(?:www\.|web\.)?max\.ru\/|@|(?=join\/))((?:join\/|u\/)?[\w.=-]+)\/?(?:[?#]\S*)?$/i
    .exec(typed.trim())?.[1];
  if (path !== undefined) return `https://max.ru/${path}`;
  throw badInput("That is not a link to a MAX chat.", "It looks like https://max.ru/join/… or https://max.ru/<name>.");
}

function deadLink(): MaxError {
  return notFound("That link leads nowhere.", "It may have been reset. Ask for a new one.");
}

async function follow(context: AccountContext, link: string) {
  const found = await online(context).read(linkInfo, { link }, context)
    .catch((error) => Promise.reject(toMaxError(error).code === "not_found" ? deadLink() : error));
  if ("chat" in found && !context.view.sees(found.chat.id)) throw deadLink();
  return found;
}

async function isMember(context: AccountContext, { id }: ChatRecord): Promise<boolean> {
  await context.link?.syncChats(context);
  const held = context.view.chatRecord(id);
  return held !== undefined && !held.left && !held.joinPending;
}

/** The chat is not stored: it would pass for one that the account is in. */
export async function inspectLink(context: AccountContext, input: { link: string }): Promise<Inspected> {
  const found = await follow(context, wholeLink(input.link));
  if ("person" in found) return { ...context.view.person(found.person), kind: "person" };
  const details = context.view.chatDetails({ ...found.chat, left: undefined });
  return { ...details, joined: await isMember(context, found.chat) };
}

export async function join(context: AccountContext, input: { link: string }, write: Write): Promise<ChatDetails> {
  const link = wholeLink(input.link);
  const found = await follow(context, link);
  if ("person" in found) {
    const send = `\`max messages send user:${found.person.id}\``;
    throw badInput("That link is a person's or a bot's, so there is nothing to join.", `Write to them with ${send}.`);
  }
  const step = {
    summary: `Join a ${found.chat.kind}`,
    ...inChat(context.view, found.chat),
    slots: 0,
    details: { link },
  };
  const [joined] = await write([step], async (permit) => {
    const answer = await online(context).write(permit, joinChat, { link }, context);
    return storeChat(context, answer.chat, answer, { left: false, joinPending: false });
  });
  return context.view.chatDetails(joined!);
}

export async function leave(context: AccountContext, input: { chat: string }, write: Write): Promise<ChatDetails> {
  const chat = await findGroup(context, input.chat);
  const [left] = await write(
    [{ summary: `Leave a ${chat.kind}`, ...inChat(context.view, chat), slots: 0 }],
    async (permit) => {
      const event = await online(context).write(permit, leaveChat, { chatId: chat.id }, context);
      if (event) context.archive.messages.put([event]);
      return storeChat(context, chat, undefined, { left: true, unread: 0 });
    },
  );
  return context.view.chatDetails(left!);
}
