import { demand, refuse } from "../refusal.ts";
import { between, bool, type Checked, id, list, oneOf, optional, unsigned } from "../wire/checks.ts";
import { admit, announceChat, dismiss, postEvent } from "../world/changes.ts";
import { presentPerson } from "../world/present.ts";
import type { Chat } from "../world/types.ts";
import { closingMarker } from "./chats.ts";
import { type Context, joinedChat, joinedGroup, knownPerson, needRight, operation } from "./operation.ts";

const listMembers = operation({
  opcode: 59,
  request: {
    chatId: id,
    type: oneOf("MEMBER", "ADMIN", "JOIN_REQUEST"),
    marker: optional(unsigned),
    count: between(1, 100),
  },
  answer({ chatId, type, marker, count }, context) {
    const { world, readings } = context;
    demand(marker !== undefined || type === "JOIN_REQUEST", "Field requirement failed: marker");
    const chat = joinedChat(world, chatId);
    if (type === "JOIN_REQUEST") needRight(world, chat, "members");
    const admins = [...new Set([chat.owner, ...Object.keys(chat.admins)])];
    const all = type === "MEMBER" ? Object.keys(chat.participants) : type === "ADMIN" ? admins : chat.joinRequests;
    if (all.length === 0) return {};
    const start = marker ?? 0;
    const end = start + Math.min(count, readings.memberPageSize);
    const members = all.slice(start, end).map((personId) => ({
      contact: presentPerson(world.people[personId] ?? { id: personId, names: [] }),
      presence: { seen: Math.floor(chat.lastEventTime / 1000) },
      readMark: chat.participants[personId],
    }));
    return { members, marker: end < all.length ? end : closingMarker(context, start) };
  },
});

const change = {
  chatId: id,
  userIds: list(id, 1),
  operation: oneOf("add", "remove"),
  type: optional(oneOf("ADMIN", "JOIN_REQUEST")),
  showHistory: optional(bool),
  cleanMsgPeriod: optional(oneOf(0)),
  permissions: optional(between(0, 2047)),
};

type Change = Checked<typeof change>;

function addMembers(context: Context, chat: Chat, { userIds, showHistory }: Change): void {
  const { world } = context;
  demand(showHistory !== undefined, "Field requirement failed: showHistory");
  if (chat.options.ONLY_ADMIN_CAN_ADD_MEMBER || chat.type === "CHANNEL") needRight(world, chat, "members");
  if (userIds.some((userId) => world.people[userId]?.options?.includes("BOT"))) refuse("participants.filter.out");
  for (const userId of userIds) admit(chat, userId);
  postEvent(context, chat, world.me, "add", { userIds });
}

function removeMembers(context: Context, chat: Chat, { userIds, cleanMsgPeriod }: Change): void {
  demand(cleanMsgPeriod !== undefined, "Field requirement failed: cleanMsgPeriod");
  needRight(context.world, chat, "members");
  if (userIds.includes(chat.owner)) refuse("chat.denied");
  for (const userId of userIds.filter((userId) => userId in chat.participants)) {
    dismiss(chat, userId);
    postEvent(context, chat, context.world.me, "remove", { userId });
  }
}

function changeAdmins({ world }: Context, chat: Chat, { userIds, operation, permissions }: Change): void {
  demand((operation === "add") === (permissions !== undefined), "permissions go with a new admin");
  needRight(world, chat, "admins");
  if (userIds.some((userId) => !(userId in chat.participants))) refuse("not.found");
  for (const userId of userIds) {
    if (permissions === undefined) delete chat.admins[userId];
    else chat.admins[userId] = permissions;
  }
}

function answerRequests({ world }: Context, chat: Chat, { userIds, operation }: Change): void {
  needRight(world, chat, "members");
  if (userIds.some((userId) => !chat.joinRequests.includes(userId))) refuse("not.found");
  chat.joinRequests = chat.joinRequests.filter((userId) => !userIds.includes(userId));
  if (operation === "add") userIds.forEach((userId) => admit(chat, userId));
}

const CHANGES = { add: addMembers, remove: removeMembers, ADMIN: changeAdmins, JOIN_REQUEST: answerRequests };

export const memberOperations = [
  listMembers,
  operation({
    opcode: 77,
    writes: true,
    request: change,
    answer(request, context) {
      const chat = joinedGroup(context.world, request.chatId);
      for (const userId of request.userIds) knownPerson(context.world, userId);
      CHANGES[request.type ?? request.operation](context, chat, request);
      return announceChat(context, chat);
    },
  }),
];
