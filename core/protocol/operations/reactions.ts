import type { Reactions } from "../../model.ts";
import { reading, writing } from "../operation.ts";
import { wrappedId } from "../pack.ts";
import { readReactionInfo } from "../records/message.ts";
import { asFields, mainField, required } from "../values.ts";
import { addressFields, type MessageAddress } from "./messages.ts";

const MEASURED = { confidence: "measured on JSON", source: "max-cli" } as const;

export const addReaction = writing({
  opcode: 178,
  summary: "React to a message, replacing your reaction",
  ...MEASURED,
  request: (input: MessageAddress & { emoji: string }) => ({
    ...addressFields(input),
    reaction: { reactionType: "EMOJI", id: input.emoji },
  }),
  answer: (answer) => readReactionInfo(answer.reactionInfo),
});

export const removeReaction = writing({
  opcode: 179,
  summary: "Take your reaction back",
  ...MEASURED,
  request: addressFields,
  answer: (answer) => readReactionInfo(answer.reactionInfo),
});

/** At most 40 messages at a time. The answer has an entry for each. */
export const readReactions = reading({
  opcode: 180,
  summary: "The reactions to messages",
  ...MEASURED,
  request: ({ chatId, messageIds }: { chatId: string; messageIds: string[] }) => ({
    chatId: wrappedId(chatId),
    messageIds: messageIds.map(wrappedId),
  }),
  answer(answer, { messageIds }): Map<string, Reactions> {
    const byId = required(asFields(mainField(answer, "messagesReactions") ?? {}), "`messagesReactions`");
    return new Map(messageIds.map((id) => [id, readReactionInfo(byId[id])]));
  },
});
