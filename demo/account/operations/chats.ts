import { demand, refuse } from "../refusal.ts";
import { bool, id, list, matching, oneOf, optional, record, str, unsigned } from "../wire/checks.ts";
import { mediaPath } from "../world/attachments.ts";
import { newInviteLink } from "../world/build.ts";
import { admit, announceChat, dismiss, postEvent } from "../world/changes.ts";
import { isMember, lastEventTime, presentChat, presentMessage, presentPerson } from "../world/present.ts";
import type { Chat, World } from "../world/types.ts";
import { uploadedPhoto } from "./media.ts";
import { type Context, joinedChat, joinedGroup, knownMessage, needRight, operation } from "./operation.ts";

/** A page never ends between two chats of the same time, since the next one starts strictly before it. */
export function newestChats(world: World, count: number, wanted: (chat: Chat) => boolean) {
  const all = Object.values(world.chats).filter(wanted);
  const oldest = count === 0 ? Infinity : Float64Array.from(all, lastEventTime).sort().at(-count) ?? 0;
  const chats = all.filter((chat) => lastEventTime(chat) >= oldest).sort((a, b) => lastEventTime(b) - lastEventTime(a));
  return { chats, more: chats.length < all.length };
}

/** The `marker` of the last page of a list. */
export function closingMarker({ readings }: Context, repeated: number): number | undefined {
  return { absent: undefined, zero: 0, repeated }[readings.lastPage];
}

const link = matching(/^(join\/[^/]+|https:\/\/max\.ru\/(?!join\/).+)$/);

function chatByLink(world: World, sent: string): Chat | undefined {
  const whole = sent.startsWith("join/") ? `https://max.ru/${sent}` : sent;
  return Object.values(world.chats).find((chat) => chat.link === whole);
}

function pin(context: Context, chat: Chat, messageId: string): void {
  if (chat.type === "DIALOG") refuse(messageId === "0" ? "chat.not.found" : "not.found");
  if (!chat.options.ALL_CAN_PIN_MESSAGE) needRight(context.world, chat, "pin");
  chat.pinnedMessageId = messageId === "0" ? undefined : knownMessage(chat, messageId).id;
}

const WRITABLE_FLAG = oneOf(
  "ALL_CAN_PIN_MESSAGE",
  "ONLY_ADMIN_CAN_ADD_MEMBER",
  "ONLY_ADMIN_CAN_CALL",
  "ONLY_OWNER_CAN_CHANGE_ICON_TITLE",
  "MEMBERS_CAN_SEE_PRIVATE_LINK",
  "JOIN_REQUEST",
);

const update = operation({
  opcode: 55,
  writes: true,
  request: {
    chatId: id,
    theme: optional(str),
    description: optional(str),
    photoToken: optional(str),
    options: optional(record(WRITABLE_FLAG, bool)),
    revokePrivateLink: optional(oneOf(true)),
    pinMessageId: optional(id),
    notifyPin: optional(bool),
  },
  answer({ chatId, theme, description, photoToken, options, revokePrivateLink, pinMessageId, notifyPin }, context) {
    const { world } = context;
    const kinds = [theme ?? description, photoToken, options, revokePrivateLink, pinMessageId];
    demand(kinds.filter((kind) => kind !== undefined).length === 1, "55 takes one kind of change");
    demand((pinMessageId === undefined) === (notifyPin === undefined), "pinMessageId goes with notifyPin");
    demand((theme ?? "").length <= world.limits["max-theme-length"], "theme is too long");
    demand((description ?? "").length <= world.limits["max-description-length"], "description is too long");
    if (pinMessageId !== undefined) {
      const chat = joinedChat(world, chatId);
      pin(context, chat, pinMessageId);
      return announceChat(context, chat);
    }
    const chat = joinedGroup(world, chatId);
    needRight(world, chat, "info");
    if (description !== undefined) chat.description = description;
    if (photoToken) chat.baseIconUrl = mediaPath(uploadedPhoto(context, photoToken).id);
    if (revokePrivateLink) chat.link = newInviteLink();
    Object.assign(chat.options, options);
    if (theme !== undefined) postEvent(context, chat, world.me, "title", { title: chat.title = theme });
    return announceChat(context, chat);
  },
});

export const chatOperations = [
  update,
  operation({
    opcode: 53,
    request: { marker: unsigned },
    answer({ marker }, context) {
      const { world, readings } = context;
      const before = (chat: Chat) => lastEventTime(chat) < marker && isMember(world, chat);
      const { chats, more } = newestChats(world, readings.chatPageSize, before);
      const next = readings.chatPageMarker ? chats.map(lastEventTime).at(-1) : undefined;
      return {
        chats: chats.map((chat) => presentChat(context, chat)),
        marker: more ? next : closingMarker(context, marker),
      };
    },
  }),
  operation({
    opcode: 48,
    request: { chatIds: list(id, 1) },
    answer({ chatIds }, context) {
      const { world, readings } = context;
      const extra = readings.chatInfo === "extra" ? newestChats(world, 2, (chat) => isMember(world, chat)).chats : [];
      const chats = new Set([...extra, ...chatIds.flatMap((chatId) => world.chats[chatId] ?? [])]);
      return { chats: [...chats].map((chat) => presentChat(context, chat)) };
    },
  }),
  operation({
    opcode: 89,
    request: { link },
    answer({ link }, context) {
      const chat = chatByLink(context.world, link);
      if (chat) return { chat: presentChat(context, chat) };
      const person = Object.values(context.world.people).find((person) => person.link === link);
      return { user: { contact: presentPerson(person ?? refuse("not.found")) } };
    },
  }),
  operation({
    opcode: 57,
    writes: true,
    request: { link },
    answer({ link }, context) {
      const { world } = context;
      const chat = chatByLink(world, link) ?? refuse("not.found");
      if (isMember(world, chat)) return { chat: presentChat(context, chat) };
      if (chat.options.JOIN_REQUEST) chat.joinRequests = [...new Set([...chat.joinRequests, world.me])];
      else admit(chat, world.me);
      chat.lastEventTime = chat.modified = Date.now();
      return announceChat(context, chat);
    },
  }),
  operation({
    opcode: 58,
    writes: true,
    request: { chatId: id },
    answer({ chatId }, context) {
      const chat = joinedGroup(context.world, chatId);
      dismiss(chat, context.world.me);
      announceChat(context, chat);
      return { message: presentMessage(context, postEvent(context, chat, context.world.me, "leave")) };
    },
  }),
];
