import assert from "node:assert/strict";
import { describe, it } from "node:test";
import {
  addDialog,
  addGroup,
  addMessage,
  addPerson,
  type Chat,
  emptyWorld,
  linkTo,
  type Message,
} from "../../demo/account/mod.ts";
import { type Json, sandbox } from "../support/sandbox.ts";

const texts = ({ items }: Json) => items.map(({ text }: Json) => text);

function smallWorld() {
  const world = emptyWorld();
  let time = Date.now() - 3_600_000;
  const say = (chat: Chat, sender: string, text: string, more: Partial<Message> = {}) =>
    addMessage(world, chat, { sender, text, time: time += 1000, ...more });
  const person = (name: string, options?: string[]) => addPerson(world, name, { options }).id;
  return { world, me: world.me, say, person };
}

describe("review", () => {
  it("shows both sides since a time, shares the limit among chats, and marks nothing read", async (t) => {
    const { world, me, say, person } = smallWorld();
    const [ivan, olga] = [person("Иван"), person("Ольга")];
    const [quiet, busy] = [addDialog(world, ivan), addDialog(world, olga)];
    say(quiet, ivan, "давно", { time: Date.now() - 2 * 86_400_000 });
    say(quiet, me, "моё");
    for (const text of ["1", "2", "3", "4"]) say(busy, olga, text);
    const box = await sandbox(t, { world });
    assert.deepEqual(texts(await box.call("review")), ["моё", "1", "2", "3", "4"]);
    const cut = await box.call("review", { limit: 3 });
    assert.deepEqual([texts(cut), cut.hasMore, cut.leftForLater.map(({ id }: Json) => id)], [["моё", "3", "4"], true, [
      busy.id,
    ]]);
    assert.deepEqual(texts(await box.call("review", { chat: "Иван", sinceTime: "3d" })), ["давно", "моё"]);
    assert.deepEqual(box.max.writes, []);
  });

  it("finds what waits for an answer", async (t) => {
    const { world, me, say, person } = smallWorld();
    const [ivan, olga, pyotr, bot] = [person("Иван"), person("Ольга"), person("Пётр"), person("Банк", ["BOT"])];
    const dialog = (partner: string, ...lines: [string, string][]) => {
      const chat = addDialog(world, partner);
      for (const [sender, text] of lines) say(chat, sender, text);
    };
    dialog(ivan, [ivan, "Придёшь?"], [me, "Да"], [ivan, "Возьми ключи"]);
    dialog(olga, [olga, "Придёшь?"], [me, "Да"], [olga, "Ок, спасибо! 👍"]);
    dialog(pyotr, [pyotr, "Придёшь?"], [me, "Да"]);
    dialog(bot, [bot, "Оформить карту?"]);
    const theirs = addGroup(world, "Чужая", [ivan, olga], { owner: ivan });
    const mine = say(theirs, me, "Я за субботу");
    say(theirs, olga, "А во сколько?", { link: linkTo("REPLY", theirs, mine) });
    say(theirs, olga, "Кто за рулём?");
    say(theirs, ivan, "Спросим у Анны");
    const own = addGroup(world, "Своя", [ivan, olga]);
    const answered = say(own, olga, "Где ключ?");
    say(own, ivan, "У меня, см. https://a.test/?q=1", { link: linkTo("REPLY", own, answered) });
    say(own, olga, "Когда собрание?");
    const box = await sandbox(t, { world });
    const waiting = ["Возьми ключи", "А во сколько?", "Спросим у Анны", "Когда собрание?"];
    assert.deepEqual(texts(await box.call("review", { unanswered: true })), waiting);
  });
});
