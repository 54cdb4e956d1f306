import { demand } from "../refusal.ts";
import { between, id, oneOf, optional, str, unsigned } from "../wire/checks.ts";
import { dialogId, findMessage, firstAfter } from "../world/build.ts";
import { markRead } from "../world/changes.ts";
import { isMember, presentMessage } from "../world/present.ts";
import type { Chat, Message } from "../world/types.ts";
import { joinedChat, operation } from "./operation.ts";

function around(messages: Message[], from: number, backward: number, forward: number): Message[] {
  const edge = firstAfter(messages, backward > 0 ? from : from - 1);
  return messages.slice(Math.max(0, edge - backward), edge + forward);
}

const words = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Newest first, by word beginnings. */
function search(chat: Chat, query: string): Message[] {
  const beginnings = words(query);
  return chat.messages
    .filter(({ text }) => beginnings.every((beginning) => words(text).some((word) => word.startsWith(beginning))))
    .reverse();
}

export const historyOperations = [
  operation({
    opcode: 49,
    request: {
      chatId: id,
      from: unsigned,
      forward: between(0, 101),
      backward: between(0, 101),
      getMessages: oneOf(true),
      itemType: optional(oneOf("DELAYED")),
      forwardTime: optional(oneOf(0)),
      backwardTime: optional(oneOf(0)),
      getChat: optional(oneOf(false)),
    },
    answer({ chatId, from, forward, backward, itemType, ...rest }, context) {
      const { world, readings: { historyPageSize } } = context;
      demand(Object.keys(rest).length === (itemType ? 4 : 1), "the queue takes nine fields, and history five");
      if (!world.chats[chatId] && world.people[dialogId(world.me, chatId)]) return { messages: [] };
      const chat = joinedChat(world, chatId);
      const messages = itemType
        ? world.scheduled.filter((entry) => entry.chatId === chatId).map(({ message }) => message).slice(0, forward)
        : around(chat.messages, from, Math.min(backward, historyPageSize), Math.min(forward, historyPageSize));
      return { messages: messages.map((message) => presentMessage(context, message)) };
    },
  }),
  operation({
    opcode: 50,
    writes: true,
    request: { type: oneOf("READ_MESSAGE"), chatId: id, messageId: id, mark: unsigned },
    answer({ chatId, messageId, mark }, context) {
      const chat = joinedChat(context.world, chatId);
      const time = findMessage(chat, messageId)?.time ?? Number(BigInt(messageId) >> 16n);
      demand(mark === time, "mark must be the message's own time");
      return markRead(context, chat, mark);
    },
  }),
  operation({
    opcode: 73,
    request: { chatId: id, query: str, count: unsigned },
    answer({ chatId, query, count }, context) {
      const hits = search(joinedChat(context.world, chatId), query);
      const result = hits.slice(0, count).map((hit) => ({
        message: presentMessage(context, hit),
        highlights: [query],
      }));
      return { result, total: hits.length };
    },
  }),
  operation({
    opcode: 68,
    request: { query: str, count: unsigned, marker: optional(unsigned) },
    answer({ query, count, marker = 0 }, context) {
      const all = Object.values(context.world.chats).filter((chat) => isMember(context.world, chat)).flatMap((chat) => {
        const hits = search(chat, query);
        const message = hits[0] && presentMessage(context, hits[0]);
        return message
          ? { chatId: chat.id, section: "MESSAGES", count: hits.length, highlights: [query], message }
          : [];
      });
      const end = marker + count;
      return { result: all.slice(marker, end), total: all.length, marker: end < all.length ? end : undefined };
    },
  }),
];
