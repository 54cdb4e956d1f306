import { addDialog, addGroup, addMessage, addPerson, emptyWorld } from "./build.ts";
import type { Chat, World } from "./types.ts";

export interface WorldSize {
  seed?: number;
  /** Not counting Saved messages. */
  chats?: number;
  people?: number;
  /** In all chats together. A few chats get most of them. */
  messages?: number;
  /** What messages say. */
  texts?: readonly string[];
  /** The size of the first group, the account included. It is also the busiest chat. */
  largestGroup?: number;
  /** The time of the newest message. With it, one seed always gives the same chats and messages. */
  now?: number;
}

const FIRST_NAMES = "Алексей Борис Виктор Глеб Денис Егор Иван Кирилл Лев Максим Никита Олег Павел Роман".split(" ");
const LAST_NAMES = "Белов Волков Громов Зайцев Карпов Лебедев Морозов Новиков Орлов Титов Фомин Яковлев".split(" ");
const TOPICS = "Проект Поход Ремонт Курс Клуб Двор Отдел Турнир Поездка Встреча".split(" ");
const TEXTS = [
  "Договорились, созвонимся завтра утром",
  "Отправил счёт, посмотри, пожалуйста",
  "Кто сегодня заберёт ключи?",
  "Встречу перенесли на четверг",
  "Спасибо, всё получилось",
  "Буду минут через двадцать",
];
const SPAN_MS = 365 * 86_400_000;

/** Mulberry32, giving whole numbers below a bound. */
export function seeded(seed: number): (bound: number) => number {
  return (bound) => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed);
    return Math.floor(((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32 * bound);
  };
}

/** A large account with a year of history. About a tenth of its chats have unread messages. */
export function generateWorld(size: WorldSize = {}): World {
  const { seed = 1, chats = 50, messages = 1000, texts = TEXTS, largestGroup = 10, now = Date.now() - 1000 } = size;
  const below = seeded(seed);
  const pick = <T>(items: readonly T[]): T => items[below(items.length)]!;
  const world = emptyWorld();
  const people = Array.from(
    { length: Math.max(size.people ?? chats, largestGroup - 1, 1) },
    (_, index) => addPerson(world, `${pick(FIRST_NAMES)} ${pick(LAST_NAMES)}`, { inContacts: index < 100 }).id,
  );

  function addChat(index: number): Chat {
    const created = now - SPAN_MS - index - 1;
    const partner = people[index];
    if (index % 3 !== 0 && partner) return addDialog(world, partner, { created });
    const members = index === 0 ? people.slice(0, largestGroup - 1) : Array.from({ length: 6 }, () => pick(people));
    return addGroup(world, `${pick(TOPICS)} ${index + 1}`, members, {
      created,
      type: index % 30 === 15 ? "CHANNEL" : "CHAT",
    });
  }
  const all = Array.from({ length: chats }, (_, index) => addChat(index));
  const speakers = all.map((chat) => chat.type === "CHANNEL" ? [] : Object.keys(chat.participants));

  for (let count = 1; count <= messages; count++) {
    const index = count <= chats ? count - 1 : below(below(below(chats) + 1) + 1);
    const time = now - Math.floor(SPAN_MS * (1 - count / messages));
    addMessage(world, all[index]!, { time, sender: pick(speakers[index]!), text: pick(texts) });
  }
  for (const chat of all) {
    const lastRead = chat.messages.at(below(10) === 0 ? -2 - below(5) : -1);
    chat.participants[world.me] = Math.max(chat.participants[world.me]!, lastRead?.time ?? 0);
  }
  return world;
}
