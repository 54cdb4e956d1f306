import { demand } from "../refusal.ts";
import { between, id, oneOf, optional, unsigned } from "../wire/checks.ts";
import { dialogId, findMessage, firstAfter } from "../world/build.ts";
import { markRead } from "../world/changes.ts";
import { presentMessage } from "../world/present.ts";
import type { Message } from "../world/types.ts";
import { joinedChat, operation } from "./operation.ts";

function around(messages: Message[], from: number, backward: number, forward: number): Message[] {
  const edge = firstAfter(messages, backward > 0 ? from : from - 1);
  return messages.slice(Math.max(0, edge - backward), edge + forward);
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
];
