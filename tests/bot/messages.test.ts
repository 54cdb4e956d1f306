import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, it } from "node:test";
import fc from "fast-check";
import { fileSink } from "../../core/media/save.ts";
import { SAMPLE_PHOTO } from "../../demo/account/mod.ts";
import { CHATS, PEOPLE } from "../../demo/bot/mod.ts";
import type { Json } from "../support/sandbox.ts";
import { type BotRig, botRig } from "./rig.ts";

const send = (...words: string[]) => ["messages", "send", CHATS.staff, ...words];
const last = ({ max }: BotRig) => max.state.messages.at(-1)!.body;
const VIDEO = Buffer.from("\0\0\0\x18ftypmp42 and the rest of it");

describe("a bot's send", () => {
  it("is one request once the token is known, and is searchable at once", async (t) => {
    const rig = await botRig(t);
    await rig.run(["me"]);
    rig.heard();
    const { message } = await rig.run(send("Багеты готовы", "--silent"));
    assert.deepEqual(rig.max.requests.map(({ body }) => body), ['{"text":"Багеты готовы","notify":false}']);
    assert.deepEqual((await rig.run(["messages", "search", "багет"])).items.map(({ id }: Json) => id), [message.id]);
  });

  it("reaches, lists and finds the widest ids that the API allows", async (t) => {
    const rig = await botRig(t);
    const staff = rig.max.state.chats.find(({ chat_id }) => chat_id === CHATS.staff)!;
    for (const chat of ["9223372036854775807", "-9223372036854775808"]) {
      staff.chat_id = chat;
      rig.recipients.add([chat]);
      const { message } = await rig.run(["messages", "send", chat, "Багеты готовы"]);
      assert.equal(message.chatId, chat);
      for (const read of [["list", chat], ["search", "багет", "--chat", chat]]) {
        assert.deepEqual((await rig.run(["messages", ...read])).items.map(({ id }: Json) => id), [message.id]);
      }
    }
  });

  it("arrives unchanged, with and without --md", async (t) => {
    const rig = await botRig(t);
    const text = "https://example.test/a_b_c snake_case_name 5*2 и 3*3";
    for (const flags of [[], ["--md"]]) assert.equal((await rig.run(send(text, ...flags))).message.text, text);
    const { message } = await rig.run(send("😀 <b>да</b>", "--html"));
    assert.deepEqual([message.text, message.markup], ["😀 да", [{ type: "STRONG", from: 3, length: 2 }]]);
  });

  it("is refused when too long, unless it may be split or go as a file", async (t) => {
    const rig = await botRig(t);
    const text = "Хлеб 🍞 всему голова. ".repeat(250).trim();
    await rig.refused("validation_error", send(text));
    await rig.refused("validation_error", send(" "));
    const { parts } = await rig.run(send(text, "--overflow", "split", "--button", "Ок"));
    assert.equal(parts.map(({ text }: Json) => text).join(" "), text);
    assert.deepEqual(parts.map(({ attachments }: Json) => attachments.length), [0, 1]);
    const [file] = (await rig.run(send(text, "--overflow", "file"))).message.attachments;
    assert.equal(rig.max.shelf.read(file.id).toString(), text);
  });

  it("that gets a 504 is not repeated, and is journalled as unknown", async (t) => {
    const rig = await botRig(t);
    rig.max.fail("sendMessage", { answer: { status: 504, text: "<html>" }, applied: true });
    await assert.rejects(rig.run(send("раз")), { exitCode: 14 });
    await assert.rejects(rig.run(["messages", "send", `user:${PEOPLE.oleg}`, "два"]), { exitCode: 11 });
    assert.deepEqual((await rig.journal()).map(({ outcome }) => outcome), ["failed", "unknown"]);
    assert.equal(rig.max.writes.length, 2);
  });

  it("keeps to two a second in one chat, across processes when a pace is set", async (t) => {
    const rig = await botRig(t);
    rig.box.configure({ requestsPerMinute: 60 });
    // The clock stands still, so that a slow machine cannot make the wait needless.
    const now = Date.now();
    rig.clock.now = () => now;
    for (const role of ["owner", "agent"] as const) await rig.run(send("раз"), { caller: { role } });
    await rig.run(["messages", "send", CHATS.club, "в другой чат"]);
    assert.deepEqual(rig.clock.sleeps, []);
    await rig.run(send("три"));
    assert.deepEqual(rig.clock.sleeps, [1100]);
  });
});

describe("a bot's files", () => {
  it("of all four kinds go up, in as few messages as MAX allows, and come down the same", async (t) => {
    const rig = await botRig(t);
    const files = {
      "a.jpg": SAMPLE_PHOTO,
      "b.mp4": VIDEO,
      "c.mp3": Buffer.from("ID3"),
      "Отчёт 1.pdf": Buffer.from("%PDF"),
    };
    const flags = Object.entries(files).flatMap(([name, bytes]) => ["--file", rig.box.write(name, bytes)]);
    const { parts } = await rig.run(send("Вот", ...flags));
    assert.deepEqual(parts.map(({ attachments }: Json) => attachments.map(({ kind }: Json) => kind)), [
      ["photo", "video"],
      ["voice"],
      ["file"],
    ]);
    assert.equal(parts[2].attachments[0].name, "Отчёт 1.pdf");
    const saved = [];
    for (const { id } of parts) {
      saved.push(
        ...(await rig.run(["messages", "download", CHATS.staff, id], { save: fileSink(`${rig.box.home}/got/`) })).items,
      );
    }
    assert.deepEqual(
      saved.map(({ path }) => readFileSync(path)),
      Object.values(files).map((bytes) => Buffer.from(bytes)),
    );
    const transfers = rig.max.requests.filter(({ operation }) => /load$/.test(operation));
    assert.deepEqual(new Set(transfers.map(({ headers }) => headers.authorization)), new Set([undefined]));
  });

  it("that are twice not ready make one upload, one message and one journal row", async (t) => {
    const rig = await botRig(t, { readings: { notReady: 2 } });
    const before = rig.max.state.messages.length;
    await rig.run(send("--file", rig.box.write("b.mp4", VIDEO)));
    assert.deepEqual(rig.heard(), ["getMyInfo", "getUploadUrl", "upload", "sendMessage", "sendMessage", "sendMessage"]);
    assert.equal(rig.max.state.messages.length, before + 1);
    assert.deepEqual((await rig.journal()).map(({ outcome, attachments }) => [outcome, attachments]), [
      ["sent", [{ kind: "video", size: VIDEO.length }]],
    ]);
  });

  it("that never get ready, or never get there, end in an error with nothing sent", async (t) => {
    const rig = await botRig(t, { readings: { notReady: Infinity } });
    const line = send("--file", rig.box.write("a.pdf", "%PDF"));
    await assert.rejects(rig.run(line), { code: "provider_error" });
    rig.max.fail("upload", { answer: "reset" });
    await assert.rejects(rig.run(line), { code: "network_error" });
    assert.deepEqual((await rig.journal()).map(({ outcome }) => outcome), ["failed", "failed"]);
  });

  it("P20 are not uploaded to this machine's other ports", async (t) => {
    const rig = await botRig(t);
    rig.max.fail("getUploadUrl", {
      answer: { status: 200, text: JSON.stringify({ url: `${rig.box.max.origin}/upload` }) },
    });
    await assert.rejects(rig.run(send("--file", rig.box.write("a.pdf", "%PDF"))), { code: "permission_error" });
    assert.deepEqual(rig.heard(), ["getMyInfo", "getUploadUrl"]);
  });

  it("stay when the text or the buttons are edited", async (t) => {
    const rig = await botRig(t);
    const { message } = await rig.run(send("Меню", "--file", rig.box.write("a.jpg", SAMPLE_PHOTO), "--button", "Да"));
    const edit = async (...words: string[]) => {
      const { text, attachments } = (await rig.run(["messages", "edit", CHATS.staff, message.id, ...words])).message;
      return [text, ...attachments.map(({ kind, buttons }: Json) => buttons?.[0][0].text ?? kind)];
    };
    assert.deepEqual(await edit("Новое меню"), ["Новое меню", "photo", "Да"]);
    assert.deepEqual(await edit("--button", "Нет"), ["Новое меню", "photo", "Нет"]);
    assert.deepEqual(await edit("--no-buttons"), ["Новое меню", "photo"]);
    assert.equal(last(rig).attachments!.length, 1);
  });
});

describe("a bot's history", () => {
  it("is fetched whole under each reading of the time bounds, with equal times at page edges", async (t) => {
    const rig = await botRig(t);
    const chat = rig.max.state.chats.find(({ chat_id }) => chat_id === CHATS.staff)!;
    const cases = fc.record({
      gaps: fc.array(fc.constantFrom(0, 0, 0, 1, 2, 500), { minLength: 95, maxLength: 260, size: "max" }),
      bounds: fc.constantFrom("from-to" as const, "before-after" as const),
      inclusiveBounds: fc.boolean(),
    });
    for (const [index, { gaps, ...readings }] of fc.sample(cases, { seed: 4, numRuns: 6 }).entries()) {
      const chat_id = `-${index + 1}`;
      Object.assign(rig.max.readings, readings);
      rig.max.state.chats.push({ ...chat, chat_id });
      let time = 1_700_000_000_000;
      const sent = gaps.map((gap) => rig.max.receive(chat_id, PEOPLE.dina, { text: "а", time: time += gap }).body.mid);
      const ids = async (...flags: string[]) =>
        (await rig.run(["messages", "list", chat_id, ...flags], { offline: flags.includes("--all") })).items.map((
          { id }: Json,
        ) => id);
      assert.deepEqual(await ids("--limit", "7"), sent.slice(-7));
      assert.deepEqual(await ids("--limit", "3", "--before-id", sent[50]!), sent.slice(47, 50));
      assert.equal((await rig.run(["store", "fetch", chat_id])).hasMore, false);
      assert.deepEqual(await ids("--all"), sent);
    }
  });

  it("repairs what was edited and deleted while nobody watched", async (t) => {
    const rig = await botRig(t);
    const { state } = rig.max;
    const texts = async () => (await rig.run(["messages", "list", CHATS.staff])).items.map(({ text }: Json) => text);
    await texts();
    state.messages = state.messages.filter(({ body }) => body.mid !== rig.mid("накладную"));
    const { body } = state.messages.find(({ body }) => body.mid === rig.mid("Муку"))!;
    for (body.text of ["Муку привезут в шесть", "Муку не привезут"]) assert.deepEqual(await texts(), [body.text]);
  });

  it("P21 of a changed shape is an error, not an empty list", async (t) => {
    const rig = await botRig(t);
    rig.max.fail("getMessages", { answer: { status: 200, text: '{"items":[]}' } });
    await rig.refused("invalid_response", ["messages", "list", CHATS.staff]);
  });

  it("is empty, like any list, when MAX leaves an empty one out", async (t) => {
    const rig = await botRig(t, { readings: { emptyFields: "omitted" } });
    Object.assign(rig.max.state, { messages: [], updates: [] });
    for (const words of [["messages", "list", CHATS.staff], ["webhooks", "list"], ["watch", "--once"]]) {
      assert.deepEqual((await rig.run(words)).items, []);
    }
  });

  it("takes a chat by a title already seen, and does nothing for one that matches two", async (t) => {
    const rig = await botRig(t);
    assert.match((await rig.refused("not_found", ["messages", "send", "смена", "а"])).details.hint, /watch --once/);
    await rig.run(["watch", "--once"]);
    assert.equal((await rig.run(["messages", "send", "СМЕНА", "а"])).message.chatId, CHATS.staff);
    assert.equal(
      (await rig.refused("validation_error", ["messages", "send", "пекарн", "а"])).details.candidates.length,
      2,
    );
  });

  it("lists a large group's members and a post's comments past one page", async (t) => {
    const rig = await botRig(t);
    const { state } = rig.max;
    const postId = rig.mid("бородинский");
    for (let number = 1; number <= 230; number++) {
      state.users.push({ user_id: `${number}`, first_name: `Гость ${number}`, is_bot: false });
      state.chats.find(({ chat_id }) => chat_id === CHATS.club)!.members.push({ user_id: `${number}`, join_time: 1 });
      rig.max.receive(CHATS.channel, `${number}`, { text: "+", postId, time: 1_700_000_000_000 + (number >> 2) });
    }
    assert.equal((await rig.run(["chats", "members", "list", CHATS.club, "--all"])).items.length, 235);
    assert.equal((await rig.run(["comments", "list", CHATS.channel, postId, "--all"])).items.length, 231);
  });
});
