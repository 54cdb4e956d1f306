import assert from "node:assert/strict";
import { describe, it } from "node:test";
import type { MessageRecord } from "../../core/model.ts";
import { type Group, judge } from "../../core/moderation/judge.ts";
import { DEFAULT_RULES, parseRule, ruleNamed, type Rules } from "../../core/moderation/rules.ts";

const NOW = Date.UTC(2026, 9, 1);
const DAY = 86_400_000;
const PEOPLE: Record<string, ReturnType<Group["person"]>> = {
  "2": { name: "Жанна Орлова", registeredAt: NOW - 8 * DAY },
  "3": { name: "Kaзинo Вулкан" },
  "4": { name: "Новичок", registeredAt: NOW - DAY },
};

function group(rules: Partial<Rules> = {}): Group {
  const link = "https://max.ru/join/ours";
  return { rules: { ...DEFAULT_RULES, ...rules }, exemptIds: ["1"], link, person: (id) => PEOPLE[id] };
}

function message(fields: Partial<MessageRecord>): MessageRecord {
  return { id: "m", chatId: "-1", time: NOW, senderId: "2", text: "", attachments: [], ...fields };
}

function broken(rules: Partial<Rules>, fields: Partial<MessageRecord>): string[] {
  return judge(group(rules), [message(fields)]).flatMap(({ breaches }) => breaches.map(({ rule }) => rule));
}

describe("moderation rules", () => {
  const rules = { stopWords: ["ставка", "быстрый заработок", "крипт*"], allowedDomains: ["example.ru"] };
  const texts: [string, string[]][] = [
    ["Всем привет, встречаемся в 10.30", []],
    ["Лучшие СТАВКИ тут", ["words"]],
    ["много ставок", ["words"]],
    ["cтaв\u200bки", ["words"]],
    ["выставка в субботу, доставка завтра", []],
    ["хочешь быстрого заработка?", ["words"]],
    ["быстрый ответ про заработок", []],
    ["Криптовалюта", ["words"]],
    ["см. https://docs.example.ru/a и example.ru.", []],
    ["https://example.ru@evil.test/", ["links"]],
    ["https://example.ru.evil.test", ["links"]],
    ["https://example.ru,https://evil.test", ["links"]],
    ["заходи на notexample.ru!", ["links"]],
    ["магазин.рф", ["links"]],
    ["отчет.pdf, т.е. файл; пишите на ivan.co@mail.ru", []],
    ["https://max.ru/join/theirs", ["invites", "links"]],
    ["t.me/+abc", ["invites", "links"]],
    ["наша ссылка: https://max.ru/join/ours.", []],
  ];
  for (const [text, expected] of texts) {
    it(`finds ${expected.join(" and ") || "nothing"} in ${JSON.stringify(text)}`, () => {
      assert.deepEqual(broken(rules, { text }), expected);
    });
  }

  it("sees a link behind styled text, and what a forward holds, but not what a reply quotes", () => {
    const spam = message({ text: "ставки" });
    const markup = [{ type: "LINK", from: 0, length: 3, url: "https://evil.test" }];
    assert.deepEqual(broken(rules, { text: "тут", markup }), ["links"]);
    assert.deepEqual(broken(rules, { forwarded: spam }), ["words", "forwards"]);
    assert.deepEqual(broken(rules, { text: "это спам", replyTo: spam }), []);
  });

  it("leaves alone admins, trusted people, channel posts and deleted messages", () => {
    const text = "ставки";
    for (const fields of [{ senderId: "1" }, { senderId: "4" }, { senderId: undefined }, { deleted: true }]) {
      assert.deepEqual(broken({ ...rules, trusted: ["4"], blocked: ["1", "4"] }, { text, ...fields }), []);
    }
  });

  it("knows people by id, by the start of a name and by the age of their account", () => {
    assert.deepEqual(broken({ blocked: ["2"] }, {}), ["blockedPeople"]);
    assert.deepEqual(broken({ blockedNames: ["казино"] }, { senderId: "3" }), ["blockedPeople"]);
    assert.deepEqual(broken({ blockedNames: ["Анна"] }, {}), []);
    assert.deepEqual(broken({}, { senderId: "4" }), ["newAccount"]);
    assert.deepEqual(broken({}, { senderId: "9" }), []);
  });

  it("takes the most severe sanction, and skips a rule that is off", () => {
    const spam = [message({ text: "ставки на evil.com" })];
    const sanctions = (set: Partial<Rules>) => judge(group({ ...rules, ...set }), spam).map((found) => found.sanction);
    assert.deepEqual(sanctions({}), ["report"]);
    assert.deepEqual(sanctions({ words: "delete", links: "remove" }), ["remove"]);
    assert.deepEqual(sanctions({ words: "off", links: "off" }), []);
  });

  it("judges who joins, and never asks to delete the notice", () => {
    const added = message({ senderId: "1", attachments: [{ kind: "event", event: "add", personIds: ["2", "4"] }] });
    const found = (newAccount: "delete" | "remove") =>
      judge(group({ newAccount }), [added]).map(({ personId, deletable, sanction }) => [personId, deletable, sanction]);
    assert.deepEqual(found("remove"), [["4", false, "remove"]]);
    assert.deepEqual(found("delete"), [["4", false, "report"]]);
  });

  it("calls the sixth message in a minute a flood, across runs too", () => {
    const burst = [0, 1, 2, 3, 4, 5, 6, 70].map((second) => message({ id: `${second}`, time: NOW + second * 1000 }));
    const ids = (from: number) => judge(group(), burst.slice(from), burst.slice(0, from)).map((one) => one.messageId);
    assert.deepEqual(ids(0), ["5", "6"]);
    assert.deepEqual(ids(6), ["6"]);
  });
});

describe("typed rules", () => {
  const parse = (name: string, value: string) => parseRule(ruleNamed(name), value);

  it("reads lists, domains, people, numbers and sanctions", () => {
    assert.deepEqual(parse("stop-words", "казино, быстрый заработок,"), { stopWords: ["казино", "быстрый заработок"] });
    assert.deepEqual(parse("allowedDomains", "https://www.Example.ru/a, *.max.ru"), {
      allowedDomains: ["example.ru", "max.ru"],
    });
    assert.deepEqual(parse("trusted", "Анна"), { trusted: ["Анна"] });
    assert.deepEqual(parse("floodLimit", "8"), { floodLimit: 8 });
    assert.deepEqual(parse("links", "Delete"), { links: "delete" });
  });

  it("refuses what could not work", () => {
    const bad = ["spam=x", "links=ban", "floodLimit=0", "stopWords=,", "blockedNames=*", "allowedDomains=ru"];
    for (const [name, value] of bad.map((pair) => pair.split("="))) {
      assert.throws(() => parse(name!, value!), { code: "validation_error" });
    }
  });
});
