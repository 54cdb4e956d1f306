/** What can be done to a message that was sent. */
import { demand, refuse } from "../refusal.ts";
import { bool, type Check, id, int, list, oneOf, optional, shape, str } from "../wire/checks.ts";
import { toPlain } from "../wire/read.ts";
import { isPoll } from "../world/attachments.ts";
import { findMessage } from "../world/build.ts";
import { deleteMessages, editMessage, react } from "../world/changes.ts";
import { presentMessage, presentPollState, presentReactions } from "../world/present.ts";
import type { Attachment, Message } from "../world/types.ts";
import { checkText, elements, pollFields } from "./content.ts";
import { joinedChat, knownMessage, needRight, operation } from "./operation.ts";

const MULTIPLE_ANSWERS = 2;
const VOTE_MAY_CHANGE = 4;
const CLOSED = 8;
const IDENTIFYING_FIELDS = ["photoToken", "fileId", "videoId", "audioId", "stickerId", "shareId", "pollId"];

/** An attachment from history, sent back with whatever fields it had. */
const returnedAttachment: Check<Attachment> = (value, path) => {
  demand(value instanceof Map, `${path} must be a map`);
  const _type = str(value.get("_type"), `${path}._type`);
  if (_type === "POLL" && !value.has("state")) return shape({ ...pollFields, pollId: id })(value, path);
  for (const [name, field] of value) {
    demand(typeof field !== "number" || !Number.isInteger(field), `${path}.${name} must not be a float`);
  }
  return toPlain(value) as Attachment;
};

function kept(message: Message, sent: Attachment): Attachment {
  const same = (held: Attachment) =>
    held._type === sent._type && IDENTIFYING_FIELDS.every((name) => String(held[name]) === String(sent[name]));
  const held = message.attaches.find(same);
  demand(held, "an edit can only keep attachments that the message has");
  return isPoll(held) ? { ...held, settings: Number(sent.settings) } : held;
}

const edit = operation({
  opcode: 67,
  writes: true,
  request: {
    chatId: id,
    messageId: id,
    text: optional(str),
    elements: optional(elements),
    attachments: list(returnedAttachment),
  },
  answer({ chatId, messageId, text, elements, attachments }, context) {
    const { world } = context;
    demand(text !== undefined || attachments.some(isPoll), "Field requirement failed: text");
    checkText(world, text ?? "", elements);
    const chat = joinedChat(world, chatId);
    const message = knownMessage(chat, messageId);
    const expired = Date.now() - message.time > world.limits["edit-timeout"] * 1000;
    if (chat.type === "CHANNEL") needRight(world, chat, "post");
    else if (message.sender !== world.me) refuse("chat.denied");
    if (expired || message.link?.type === "FORWARD") refuse("chat.denied");
    const attaches = attachments.map((sent) => kept(message, sent));
    editMessage(context, chat, message, { text: text ?? message.text, elements, attaches });
    return { message: presentMessage(context, message) };
  },
});

const remove = operation({
  opcode: 66,
  writes: true,
  request: { chatId: id, messageIds: list(id, 1), forMe: bool },
  answer({ chatId, messageIds, forMe }, context) {
    const { world } = context;
    const chat = joinedChat(world, chatId);
    const messages = messageIds.map((messageId) => knownMessage(chat, messageId));
    if (!forMe && messages.some(({ sender }) => sender !== world.me)) {
      if (chat.type === "DIALOG") refuse("chat.denied");
      needRight(world, chat, "delete");
    }
    deleteMessages(context, chat, messages);
    return { chatId, messageIds };
  },
});

const vote = operation({
  opcode: 304,
  writes: true,
  request: { chatId: id, messageId: id, pollId: id, answersIds: list(int) },
  answer({ chatId, messageId, pollId, answersIds }, { world }) {
    const { attaches } = knownMessage(joinedChat(world, chatId), messageId);
    const poll = attaches.filter(isPoll).find((poll) => poll.pollId === pollId) ?? refuse("not.found");
    demand(answersIds.every((chosen) => poll.answers.some(({ answerId }) => answerId === chosen)), "no such answer");
    demand(answersIds.length <= 1 || poll.settings & MULTIPLE_ANSWERS, "the poll takes one answer");
    if (poll.settings & CLOSED) refuse("poll.denied");
    const retracts = answersIds.length === 0;
    if (poll.votes[world.me] && !(retracts && poll.settings & VOTE_MAY_CHANGE)) refuse("poll.already.voted");
    if (retracts) delete poll.votes[world.me];
    else poll.votes[world.me] = answersIds;
    return { state: presentPollState(world, poll) };
  },
});

export const messageOperations = [
  edit,
  remove,
  vote,
  operation({
    opcode: 178,
    writes: true,
    request: { chatId: id, messageId: id, reaction: shape({ reactionType: oneOf("EMOJI"), id: str }) },
    answer({ chatId, messageId, reaction }, context) {
      const chat = joinedChat(context.world, chatId);
      return react(context, chat, knownMessage(chat, messageId), context.world.me, reaction.id);
    },
  }),
  operation({
    opcode: 179,
    writes: true,
    request: { chatId: id, messageId: id },
    answer({ chatId, messageId }, context) {
      const chat = joinedChat(context.world, chatId);
      return react(context, chat, knownMessage(chat, messageId), context.world.me);
    },
  }),
  operation({
    opcode: 180,
    request: { chatId: id, messageIds: list(id, 1, 40) },
    answer({ chatId, messageIds }, { world }) {
      const chat = joinedChat(world, chatId);
      const found = messageIds.flatMap((messageId) => findMessage(chat, messageId) ?? []);
      const entries = found.map(({ id, reactions }) => [id, presentReactions(world, reactions)]);
      return { messagesReactions: Object.fromEntries(entries) };
    },
  }),
];
