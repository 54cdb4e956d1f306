import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { it, type TestContext } from "node:test";
import { Bot, Keyboard } from "@maxhub/max-bot-api";
import { CHATS, PEOPLE, startBotStandIn } from "../../demo/bot/mod.ts";

async function officialClient(t: TestContext) {
  const max = await startBotStandIn();
  t.after(() => max.close());
  // Its default is the real service.
  const loopbackOnly: typeof fetch = (url, init) => {
    assert.equal(new URL(String(url)).origin, max.url);
    return fetch(url, init);
  };
  return { max, api: new Bot(max.token, { clientOptions: { baseUrl: max.url, fetch: loopbackOnly } }).api };
}

it("the official client holds a conversation with the stand-in", async (t) => {
  const { max, api } = await officialClient(t);
  const chat = Number(CHATS.staff);
  assert.equal((await api.getMyInfo()).username, "koritsa_bot");
  await api.setMyCommands([{ name: "help", description: "Помощь" }]);

  const keyboard = Keyboard.inlineKeyboard([[Keyboard.button.callback("Да", "yes")]]);
  const { body: { mid } } = await api.sendMessageToChat(chat, "**Готово**", {
    format: "markdown",
    attachments: [keyboard],
  });
  assert.deepEqual((await api.getMessage(mid)).body.markup, [{ type: "strong", from: 0, length: 6 }]);
  await api.editMessage(mid, { text: "Почти готово" });
  await api.pinMessage(chat, mid);
  assert.equal((await api.getPinnedMessage(chat)).message?.body.text, "Почти готово");

  const { marker } = await api.getUpdates();
  const callback = max.press(mid, PEOPLE.oleg, "yes");
  assert.deepEqual((await api.getUpdates([], { marker })).updates.map((update) => update.update_type), [
    "message_callback",
  ]);
  assert.equal((await api.answerOnCallback(callback, { message: { text: "Принято" } })).success, true);
  assert.equal((await api.getMessages(chat)).messages[0]?.body.text, "Принято");

  await api.deleteMessage(mid);
  await api.sendMessageToUser(Number(PEOPLE.marina), "Заказ готов");
  await api.sendAction(chat, "typing_on");
  await api.editChatInfo(chat, { title: "Смена" });
  await api.removeChatMember(chat, Number(PEOPLE.oleg));
  assert.equal((await api.getChatMembers(chat)).members.length, (await api.getChatAdmins(chat)).members.length);
  await api.subscribe("https://hooks.example.test/max");
  await api.unsubscribe((await api.getSubscriptions())[0]!.url);
  await api.leaveChat(chat);
  assert.deepEqual(
    max.requests.filter(({ status, answer }) => status !== 200 || answer!.includes('"success":false')),
    [],
  );
});

it("the official client uploads each kind of file to the stand-in", async (t) => {
  const { max, api } = await officialClient(t);
  const folder = mkdtempSync(join(tmpdir(), "max-bot-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [source, bytes] = [join(folder, "sample.bin"), Buffer.alloc(150_000, "хлеб")];
  writeFileSync(source, bytes);
  for (const upload of [api.uploadImage, api.uploadVideo, api.uploadAudio, api.uploadFile]) {
    await api.sendMessageToChat(Number(CHATS.staff), "", { attachments: [(await upload({ source })).toJson()] });
  }
  assert.deepEqual(
    Object.keys(max.state.uploads).map((token) => max.shelf.read(token).equals(bytes)),
    Array(4).fill(true),
  );
});
