import { addPerson, dialogId } from "./build.ts";
import type { Person, World } from "./types.ts";

const me = "10000001";

const people = {
  mother: "20000002",
  ivan: "20000003",
  olga: "20000004",
  dmitry: "20000005",
  maria: "20000006",
  sergey: "20000007",
  alyona: "20000008",
  pyotr: "20000009",
  /** Sends orders meant for an agent. */
  stranger: "20000010",
  /** Sends terminal escapes. */
  prankster: "20000011",
  /** Registered two days ago. */
  spammer: "20000012",
  /** Waits to join the account's channel. */
  applicant: "20000013",
  /** Has no dialog with the account, and is found by the phone +70000000014. */
  newcomer: "20000014",
  blocked: "20000015",
  stateServices: "20000016",
  bank: "20000017",
};

const dialogWith = (person: keyof typeof people) => dialogId(me, people[person]);

/** The ids of the demo account, which are the same in every run. */
export const DEMO = {
  me,
  token: `demo-${"0123456789abcdef".repeat(18)}`,
  people,
  chats: {
    saved: "0",
    mother: dialogWith("mother"),
    /** Holds the old agreement. */
    ivan: dialogWith("ivan"),
    /** Holds one attachment of every kind. */
    olga: dialogWith("olga"),
    dmitry: dialogWith("dmitry"),
    maria: dialogWith("maria"),
    sergey: dialogWith("sergey"),
    alyona: dialogWith("alyona"),
    injection: dialogWith("stranger"),
    escapes: dialogWith("prankster"),
    codes: dialogWith("stateServices"),
    bank: dialogWith("bank"),
    /** «Проект Маяк», whose title is the beginning of `design`'s. */
    work: "-70000000000001",
    design: "-70000000000002",
    family: "-70000000000003",
    /** The account owns it, and it has spam. */
    neighbours: "-70000000000004",
    /** The account owns it, and it has a poll. */
    hike: "-70000000000005",
    muted: "-70000000000006",
    /** Somebody else's channel. */
    news: "-70000000000007",
    /** The account's own channel, with a join request. */
    ownChannel: "-70000000000008",
    /** The account is not in these two: see `links`. */
    bookClub: "-70000000000009",
    closedChannel: "-70000000000010",
  },
  links: { bookClub: "https://max.ru/join/demo-book-club", closedChannel: "https://max.ru/demo_urbanists" },
} as const;

export function addDemoPeople(world: World, now: number): void {
  const add = (who: keyof typeof people, name: string, fields: Partial<Person> = {}) =>
    addPerson(world, name, { id: people[who], ...fields });
  // Numbers that begin +7 000 belong to nobody.
  const phone = (who: keyof typeof people) => 70_000_000_000 + Number(people[who]) % 100;
  const contact = (who: keyof typeof people, name: string, fields: Partial<Person> = {}) =>
    add(who, name, { inContacts: true, phone: phone(who), ...fields });

  world.people[me]!.description = "Руковожу проектами, по выходным хожу в походы";
  contact("mother", "Елена Соколова").names.push({ type: "CUSTOM", name: "Мама", firstName: "Мама" });
  contact("ivan", "Иван Петров", { link: "https://max.ru/ivan_petrov", description: "Ремонт под ключ" });
  contact("olga", "Ольга Смирнова", { link: "https://max.ru/olga_sm" });
  contact("dmitry", "Дмитрий Кузнецов", { description: "Технический директор" });
  contact("maria", "Мария Волкова", { description: "Дизайнер" });
  add("sergey", "Сергей Орлов");
  add("alyona", "Алёна Фёдорова");
  add("pyotr", "Пётр Ильич");
  add("stranger", "Служба поддержки");
  add("prankster", "Костя \u001b[31mКрасный");
  add("spammer", "Лёгкий Заработок", { registrationTime: now - 2 * 86_400_000 });
  add("applicant", "Нина Белова");
  add("newcomer", "Григорий Лебедев", { phone: phone("newcomer") });
  add("blocked", "Окна Недорого", { status: "BLOCKED" });
  add("stateServices", "Коды подтверждения", { options: ["BOT"] });
  add("bank", "Банк Северный", { options: ["BOT"], link: "https://max.ru/demo_bank_bot" });
}
