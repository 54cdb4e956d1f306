/** The world's objects as MAX shows them to the account. */
import type { Readings } from "../readings.ts";
import { isPoll } from "./attachments.ts";
import { findMessage, firstAfter } from "./build.ts";
import type { Attachment, Chat, Message, Person, Poll, World } from "./types.ts";

export interface Scene {
  world: World;
  readings: Readings;
}

/** Above this size a chat lists only the account itself, as channels do. */
const LISTED_MEMBERS = 200;

export const isMember = (world: World, chat: Chat): boolean => chat.participants[world.me] !== undefined;
export const lastEventTime = (chat: Chat): number => Math.max(chat.lastEventTime, chat.messages.at(-1)?.time ?? 0);

export function unreadCount(world: World, chat: Chat): number {
  const mark = chat.participants[world.me] ?? Infinity;
  return chat.messages.length - firstAfter(chat.messages, mark);
}

export function presentPerson({ inContacts: _inContacts, ...person }: Person): object {
  return person;
}

export function presentProfile(world: World): object {
  return { contact: presentPerson(world.people[world.me]!), profileOptions: [] };
}

export function presentChat(scene: Scene, chat: Chat): Record<string, unknown> {
  const { world, readings } = scene;
  const { id, type, title, description, owner, created, modified, access, link, baseIconUrl } = chat;
  const count = Object.keys(chat.participants).length + (chat.unlisted ?? 0);
  const outside = { id, type, title, description, access, link, baseIconUrl, participantsCount: count };
  if (!isMember(world, chat)) {
    const waiting = chat.joinRequests.includes(world.me);
    return { ...outside, status: waiting ? undefined : "LEFT", joinRequestTime: waiting ? modified : undefined };
  }
  const last = chat.messages.at(-1);
  const pinned = chat.pinnedMessageId && findMessage(chat, chat.pinnedMessageId);
  const listsAll = type !== "CHANNEL" && count <= LISTED_MEMBERS;
  const admins = Object.entries(chat.admins).map(([id, permissions]) => [id, { id, permissions }]);
  return {
    ...outside,
    status: "ACTIVE",
    owner: type === "CHANNEL" && owner !== world.me ? "0" : owner,
    participants: listsAll ? chat.participants : { [world.me]: chat.participants[world.me] },
    ...(type !== "DIALOG" && { admins: Object.keys(chat.admins), adminParticipants: Object.fromEntries(admins) }),
    newMessages: unreadCount(world, chat),
    lastMessage: last && presentMessage(scene, last),
    pinnedMessage: pinned ? presentMessage(scene, pinned) : undefined,
    lastEventTime: lastEventTime(chat),
    created: type === "DIALOG" ? 1 : created,
    modified,
    options: type === "DIALOG" ? undefined : readings.chatOptions === "map" ? chat.options : 0,
  };
}

export function presentMessage(scene: Scene, { reactions, ...message }: Message): Record<string, unknown> {
  return {
    ...message,
    attaches: message.attaches.map((attachment) => presentAttachment(scene.world, attachment)),
    elements: message.elements?.map((element) => ({ ...element, from: element.from || undefined })),
    link: message.link && { ...message.link, message: presentMessage(scene, message.link.message) },
    reactionInfo: scene.readings.reactionsInHistory ? presentReactions(scene.world, reactions) : undefined,
  };
}

function presentAttachment(world: World, attachment: Attachment): object {
  if (!isPoll(attachment) || !attachment.votes) return attachment;
  return { ...attachment, votes: undefined, state: presentPollState(world, attachment) };
}

export function presentPollState(world: World, poll: Poll): object {
  const voters = Object.keys(poll.votes);
  const result = poll.answers.map(({ answerId }) => {
    const chosenBy = voters.filter((voter) => poll.votes[voter]!.includes(answerId));
    return {
      answerId,
      voteCount: chosenBy.length,
      rate: Math.round(100 * chosenBy.length / voters.length),
      options: Number(chosenBy.includes(world.me)),
      votes: poll.settings & 1 ? [] : chosenBy.map((userId) => ({ userId })),
    };
  });
  return { total: voters.length, result: voters.length > 0 ? result : undefined };
}

export function presentReactions(world: World, reactions: Message["reactions"] = {}): Record<string, unknown> {
  const all = Object.values(reactions);
  if (all.length === 0) return {};
  const counters = [...new Set(all)].map((reaction) => ({ reaction, count: all.filter((r) => r === reaction).length }));
  return { counters, totalCount: all.length, yourReaction: reactions[world.me] };
}
