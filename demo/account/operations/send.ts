import { demand, refuse } from "../refusal.ts";
import { bool, id, int, list, oneOf, optional, shape, str, tagged, unsigned } from "../wire/checks.ts";
import { addDialog, addGroup, dialogId, findMessage, linkTo, newMessageId } from "../world/build.ts";
import { postEvent, postMessage } from "../world/changes.ts";
import { presentChat, presentMessage, unreadCount } from "../world/present.ts";
import type { Chat, Message, World } from "../world/types.ts";
import { acceptAttachments, checkText, elements, outgoingAttachment } from "./content.ts";
import { type Context, joinedChat, knownMessage, knownPerson, needRight, operation } from "./operation.ts";

const outgoingMessage = shape({
  text: optional(str),
  cid: int,
  elements: optional(elements),
  attaches: list(outgoingAttachment),
  link: optional(tagged("type", {
    REPLY: shape({ type: oneOf("REPLY"), messageId: id }),
    FORWARD: shape({ type: oneOf("FORWARD"), messageId: id, chatId: id }),
  })),
  delayedAttributes: optional(shape({ timeToFire: unsigned })),
});

type Outgoing = ReturnType<typeof outgoingMessage>;

/** A first message to a person needs no step that creates the dialog. */
function destination(world: World, chatId: string): Chat {
  const partner = dialogId(world.me, chatId);
  if (!world.chats[chatId] && world.people[partner]) return addDialog(world, partner);
  const chat = joinedChat(world, chatId);
  if (chat.type === "CHANNEL") needRight(world, chat, "post");
  return chat;
}

function compose(context: Context, chat: Chat, { text, cid, elements, attaches, link }: Outgoing): Partial<Message> {
  const { world } = context;
  if (link?.type === "FORWARD") {
    demand(text === undefined && !elements && attaches.length === 0, "a forward has no content of its own");
  } else demand(text?.trim() || attaches.length > 0, "the message is empty");
  checkText(world, text ?? "", elements);
  const source = link?.type === "FORWARD" ? joinedChat(world, link.chatId) : chat;
  return {
    sender: world.me,
    cid,
    text: text ?? "",
    ...(elements?.length && { elements }),
    ...(link && { link: linkTo(link.type, source, knownMessage(source, link.messageId)) }),
    attaches: acceptAttachments(context, attaches),
  };
}

function schedule(context: Context, chat: Chat, content: Partial<Message>, timeToFire: number): Message {
  const time = Date.now();
  const delayedAttributes = { timeToFire, notifySender: true, notifyOpponents: true };
  const id = newMessageId(context.world, time);
  const message: Message = { id, time, type: "USER", text: "", attaches: [], ...content, delayedAttributes };
  context.world.scheduled.push({ chatId: chat.id, message });
  context.push(154, { chatId: chat.id, updateTypeId: 0, message: presentMessage(context, message) });
  return message;
}

function send(context: Context, chatId: string, sent: Outgoing): [Chat, Message] {
  const chat = destination(context.world, chatId);
  const content = compose(context, chat, sent);
  const timeToFire = sent.delayedAttributes?.timeToFire;
  return [chat, timeToFire ? schedule(context, chat, content, timeToFire) : postMessage(context, chat, content)];
}

function create(context: Context, { attaches: [event, ...others], text }: Outgoing): [Chat, Message] {
  const { world } = context;
  demand(event?._type === "CONTROL" && others.length === 0 && !text, "Field requirement failed: chatId");
  const { chatType, title, userIds } = event;
  demand(title && title.length <= world.limits["max-theme-length"], "the title is empty or too long");
  const members = userIds.map((userId) => knownPerson(world, userId).id);
  const chat = addGroup(world, title, members, { type: chatType, created: Date.now() });
  return [chat, postEvent(context, chat, world.me, "new", { title, chatType, userIds })];
}

function sentBefore(world: World, cid: number): [Chat, Message] | undefined {
  const earlier = world.cids[cid];
  if (!earlier) return undefined;
  const chat = joinedChat(world, earlier.chatId);
  const queued = world.scheduled.find(({ message }) => message.id === earlier.messageId)?.message;
  return [chat, queued ?? findMessage(chat, earlier.messageId) ?? refuse("not.found")];
}

export const sendOperation = operation({
  opcode: 64,
  writes: true,
  request: { chatId: optional(id), message: outgoingMessage, notify: bool },
  answer({ chatId, message: sent }, context) {
    const { world } = context;
    const [chat, message] = sentBefore(world, sent.cid) ??
      (chatId === undefined ? create(context, sent) : send(context, chatId, sent));
    const ordinary = chatId !== undefined && !sent.delayedAttributes;
    if (ordinary) world.cids[sent.cid] = { chatId: chat.id, messageId: message.id };
    const answer = { chatId: chat.id, message: presentMessage(context, message) };
    if (chatId === undefined) return { ...answer, chat: presentChat(context, chat) };
    return { ...answer, unread: unreadCount(world, chat), mark: chat.participants[world.me] };
  },
});
