/** Puts people, chats and messages into a world. Nothing here pushes: for that, use a running stand-in. */
import { type Chat, LIMITS, type Message, type Person, type World } from "./types.ts";

const YEAR = 365 * 86_400_000;

export const newToken = (): string => Array.from({ length: 9 }, () => crypto.randomUUID().replaceAll("-", "")).join("");
export const newInviteLink = (): string => `https://max.ru/join/${crypto.randomUUID().replaceAll("-", "")}`;
export const newId = (world: World): string => String(500_000 + ++world.serial);
export const dialogId = (a: string, b: string): string => String(BigInt(a) ^ BigInt(b));

export function newMessageId(world: World, time: number): string {
  return String((BigInt(time) << 16n) | BigInt(++world.serial & 0xffff));
}

/** An account with nothing but its Saved messages. */
export function emptyWorld({ me = "10000001", name = "Анна Соколова", token = newToken() } = {}): World {
  const world: World = {
    me,
    tokens: [token],
    people: {},
    chats: {},
    scheduled: [],
    folders: [{ id: "all.chat.folder", title: "Все", filters: [], options: [], updateTime: 1 }],
    sessions: [{
      client: "MAX WEB",
      info: "Chrome, Linux",
      location: "Россия, Москва",
      time: Date.now(),
      current: true,
    }],
    media: {},
    cids: {},
    limits: structuredClone(LIMITS),
    serial: 0,
  };
  addPerson(world, name, { id: me, phone: 70000000001 });
  addDialog(world, me);
  return world;
}

export function addPerson(world: World, name: string, fields: Partial<Person> = {}): Person {
  const [firstName, ...rest] = name.split(" ");
  const id = fields.id ?? String(30_000_000 + ++world.serial);
  const names = [{ type: "ONEME", name: firstName, firstName, lastName: rest.join(" ") }];
  return world.people[id] = { id, names, registrationTime: Date.now() - YEAR, ...fields };
}

function addChat(world: World, id: string, type: Chat["type"], members: string[], fields: Partial<Chat>): Chat {
  const created = fields.created ?? Date.now() - YEAR - ++world.serial;
  return world.chats[id] = {
    id,
    type,
    participants: Object.fromEntries(members.map((member) => [member, 0])),
    owner: world.me,
    admins: {},
    messages: [],
    joinRequests: [],
    created,
    lastEventTime: created,
    access: "PRIVATE",
    options: {},
    ...fields,
  };
}

export function addDialog(world: World, personId: string, fields: Partial<Chat> = {}): Chat {
  return addChat(world, dialogId(world.me, personId), "DIALOG", [world.me, personId], fields);
}

/** A group that the account owns, unless `fields` gives another `owner`, or `type: "CHANNEL"`. */
export function addGroup(world: World, title: string, members: string[] = [], fields: Partial<Chat> = {}): Chat {
  const id = fields.id ?? String(-71_000_000_000_000 - ++world.serial);
  return addChat(world, id, "CHAT", [world.me, ...members], { title, link: newInviteLink(), ...fields });
}

/** By default a message of this moment, from the first other member. The account's own moves its read mark. */
export function addMessage(world: World, chat: Chat, fields: Partial<Message>): Message {
  const time = fields.time ?? Date.now();
  const author = chat.type === "CHANNEL" ? undefined : fields.sender ?? someoneElse(world, chat);
  const message: Message = {
    id: fields.id ?? newMessageId(world, time),
    time,
    type: chat.type === "CHANNEL" ? "CHANNEL" : "USER",
    text: "",
    attaches: [],
    ...fields,
  };
  if (author) message.sender = author;
  chat.messages.splice(firstAfter(chat.messages, time), 0, message);
  chat.lastEventTime = Math.max(chat.lastEventTime, time);
  const mark = chat.participants[world.me];
  if (message.sender === world.me && mark !== undefined) chat.participants[world.me] = Math.max(mark, time);
  return message;
}

function someoneElse(world: World, chat: Chat): string {
  return Object.keys(chat.participants).find((id) => id !== world.me) ?? world.me;
}

/** The index of the first message later than `time`. */
export function firstAfter(messages: Message[], time: number): number {
  let [low, high] = [0, messages.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (messages[middle]!.time <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function findMessage(chat: Chat, id: string): Message | undefined {
  const nearby = chat.messages[firstAfter(chat.messages, Number(BigInt(id) >> 16n)) - 1];
  return nearby?.id === id ? nearby : chat.messages.findLast((message) => message.id === id);
}

/** The `link` of a message that answers or forwards this one. */
export function linkTo(type: "REPLY" | "FORWARD", chat: Chat, original: Message): NonNullable<Message["link"]> {
  if (type === "FORWARD" && original.link?.type === "FORWARD") return structuredClone(original.link);
  const { link: _link, reactions: _reactions, ...message } = structuredClone(original);
  const source = type === "FORWARD" && chat.type === "CHANNEL" ? { chatName: chat.title, chatLink: chat.link } : {};
  return { type, chatId: chat.id, message, ...source };
}
