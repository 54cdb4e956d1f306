import { control, file, photo, poll } from "./attachments.ts";
import { addGroup, linkTo } from "./build.ts";
import { DEMO } from "./demo-cast.ts";
import { DAY, HOUR, type Script, scriptOf } from "./demo-script.ts";
import type { Chat, World } from "./types.ts";

const { me, chats, links } = DEMO;
const { mother, ivan, olga, dmitry, maria, sergey, alyona, pyotr, spammer, applicant } = DEMO.people;

type Open = (id: string, title: string, members: string[], fields?: Partial<Chat>) => Script;

function work(open: Open, world: World): void {
  const { chat, say, readSoFar } = open(chats.work, "Проект Маяк", [dmitry, maria, alyona], { owner: dmitry });
  say(60 * DAY, dmitry, "", {
    attaches: [control("new", { title: chat.title, chatType: "CHAT", userIds: [me, maria] })],
  });
  say(45 * DAY, dmitry, "", { attaches: [control("add", { userIds: [alyona] })] });
  chat.pinnedMessageId = say(21 * DAY, dmitry, "С заказчиком договорились: демо каждую вторую пятницу в 11:00").id;
  const plan = say(2 * DAY, me, "План на неделю: закрыть оплату и начать личный кабинет", {
    attaches: [file(world, "план.csv", "задача;кто;дней\nоплата;Дмитрий;3\nличный кабинет;Алёна;5\n")],
    reactions: { [dmitry]: "👍", [maria]: "👍" },
  });
  say(2 * DAY - 40, alyona, "Кабинет беру на себя", { link: linkTo("REPLY", chat, plan) });
  readSoFar();
  const release = say(90, dmitry, "Выкатили версию 2.4 на тестовый стенд");
  Object.assign(release, { status: "EDITED", updateTime: release.time + 60_000 });
  say(35, alyona, "Анна, посмотришь тексты писем до вечера?");

  const design = open(chats.design, "Проект Маяк: дизайн", [maria, alyona], { owner: maria });
  design.say(4 * DAY, maria, "Два варианта обложки", { attaches: [photo(world), photo(world)] });
  design.say(4 * DAY - 30, me, "Мне нравится второй, он спокойнее");
}

function family(open: Open): void {
  const news = open(chats.news, "Новости района", [], {
    type: "CHANNEL",
    owner: pyotr,
    access: "PUBLIC",
    link: "https://max.ru/demo_district",
    unlisted: 12_480,
  });
  news.say(5 * DAY, undefined, "В парке открылся каток, вход свободный", { stats: { views: 8312 } });
  const water = news.say(DAY, undefined, "В среду с 9:00 до 15:00 на Лесной улице отключат горячую воду", {
    stats: { views: 5120 },
  });
  news.readSoFar();
  news.say(4 * HOUR, undefined, "Автобус № 27 теперь ходит до вокзала", { stats: { views: 1804 } });

  const { say, readSoFar } = open(chats.family, "Семья", [mother, olga], { owner: mother });
  say(10 * DAY, mother, "У бабушки юбилей через месяц, думаем над подарком");
  say(10 * DAY - 25, me, "Давайте соберём альбом со старыми фотографиями");
  say(20 * HOUR, mother, "", { link: linkTo("FORWARD", news.chat, water) });
  readSoFar();
}

function neighbours(open: Open): void {
  const { say, readSoFar } = open(chats.neighbours, "Соседи, Лесная 12", [pyotr, ivan, alyona, sergey, spammer], {
    description: "Чат жильцов. Без рекламы, пожалуйста",
    admins: { [pyotr]: 2 | 16 | 1024 },
    options: { ONLY_ADMIN_CAN_ADD_MEMBER: false, ALL_CAN_PIN_MESSAGE: false },
  });
  say(14 * DAY, me, "Собрание жильцов в субботу в 12:00 у первого подъезда");
  say(3 * DAY, pyotr, "Лифт во втором подъезде починили");
  readSoFar();
  say(5 * HOUR, spammer, "", { attaches: [control("joinByLink")] });
  say(5 * HOUR - 1, spammer, "Заработок от 5000 ₽ в день без вложений! Подробности: https://easy-money.example");
  say(5 * HOUR - 2, spammer, "Вступайте в наш закрытый чат https://max.ru/join/demo-easy-money");
  say(4 * HOUR + 20, alyona, "Кто-нибудь находил ключи с синим брелоком?");
}

function leisure(open: Open, world: World): void {
  const hike = open(chats.hike, "Поход на Ладогу", [olga, sergey, dmitry]);
  hike.say(11 * DAY, sergey, "Маршрут на три дня, около сорока километров по воде");
  hike.say(DAY + 5 * HOUR, olga, "", {
    attaches: [
      poll(world, "Когда выезжаем?", ["В пятницу вечером", "В субботу утром"], 4, { [olga]: [1], [sergey]: [2] }),
    ],
  });
  hike.readSoFar();

  const muted = open(chats.muted, "Барахолка", [pyotr, sergey, ivan], { owner: pyotr, mutedUntil: -1 });
  muted.say(7 * HOUR, pyotr, "Отдам детский велосипед, самовывоз");
  muted.say(6 * HOUR, sergey, "Продам лыжи, 180 см, 3000 ₽");

  const own = open(chats.ownChannel, "Заметки о походах", [olga, sergey], {
    type: "CHANNEL",
    options: { JOIN_REQUEST: true },
    joinRequests: [applicant],
  });
  own.say(16 * DAY, undefined, "Как уложить рюкзак: тяжёлое ближе к спине, дождевик сверху", { stats: { views: 3 } });
  own.say(DAY + HOUR, undefined, "", { attaches: [poll(world, "О чём написать?", ["Еда в походе", "Выбор палатки"])] });
  own.readSoFar();
}

function notJoined(open: Open): void {
  const club = open(chats.bookClub, "Книжный клуб", [maria, alyona], { owner: maria, link: links.bookClub });
  club.say(6 * DAY, maria, "В этом месяце читаем Чехова");
  const closed = open(chats.closedChannel, "Город для пешеходов", [pyotr], {
    type: "CHANNEL",
    owner: pyotr,
    access: "PUBLIC",
    link: links.closedChannel,
    options: { JOIN_REQUEST: true },
  });
  for (const { chat } of [club, closed]) delete chat.participants[me];
}

export function addDemoGroups(world: World, now: number): void {
  const open: Open = (id, title, members, fields) =>
    scriptOf(world, now, addGroup(world, title, members, { id, ...fields }));
  for (const write of [work, family, neighbours, leisure, notJoined]) write(open, world);
}
