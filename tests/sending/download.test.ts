import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, it } from "node:test";
import { fileSink } from "../../core/media/save.ts";
import { ChatList } from "../../core/policy/chat-lists.ts";
import {
  file,
  linkTo,
  photo,
  poll,
  SAMPLE_PHOTO,
  SAMPLE_VIDEO,
  SAMPLE_VOICE,
  video,
  voice,
} from "../../demo/account/mod.ts";
import { newFolder } from "../media/support.ts";
import { installTinyModels, TINY_TRANSCRIPT } from "../speech/tiny-model.ts";
import { finished, type Json, type Sandbox, sandbox, until } from "../support/sandbox.ts";
import { mother, olga, received, writes } from "./support.ts";

async function download(box: Sandbox, target: object, folder = newFolder()): Promise<[name: string, bytes: Buffer][]> {
  const { items } = await box.call("messages.download", { ...target }, { save: fileSink(folder) });
  return items.map(({ path }: Json) => [basename(path), readFileSync(path)]);
}

function forwardToMother(box: Sandbox, { message }: { message: string }) {
  const source = box.max.world.chats[olga]!;
  const link = linkTo("FORWARD", source, source.messages.find(({ id }) => id === message)!);
  return { chat: mother, message: box.max.receive(mother, { text: "", link }).id };
}

describe("downloading", () => {
  it("keeps the files' names in a new folder that is given without a slash", async (t) => {
    const box = await sandbox(t);
    const { chat, message } = received(box, (world) => [file(world, "a.pdf", "1"), file(world, "b.txt", "2")]);
    const { items } = await box.json(["messages", "download", chat, message, "--output", "new"]);
    assert.deepEqual(
      items.map(({ path }: Json) => path),
      ["a.pdf", "b.txt"].map((name) => join(box.home, "new", name)),
    );
  });

  for (const forwardedMedia of ["outer", "original"] as const) {
    it(`P1 saves every kind, also from a forward when MAX wants the ${forwardedMedia} ids`, async (t) => {
      const box = await sandbox(t, { readings: { forwardedMedia, redirects: 2 } });
      const target = received(box, (world) => [
        photo(world, SAMPLE_PHOTO, "image/webp"),
        video(world),
        { ...voice(world), url: undefined },
        file(world, "../Отчёт 1.pdf", "%PDF"),
      ]);
      for (const one of [target, forwardToMother(box, target)]) {
        assert.deepEqual(await download(box, one), [
          [`photo-${one.message}.webp`, Buffer.from(SAMPLE_PHOTO)],
          [`video-${one.message}-2.mp4`, Buffer.from(SAMPLE_VIDEO)],
          [`voice-${one.message}-3.ogg`, Buffer.from(SAMPLE_VOICE)],
          ["Отчёт 1.pdf", Buffer.from("%PDF")],
        ]);
      }
      assert.equal((await download(box, { ...target, number: 4 })).length, 1);
      assert.deepEqual(writes(box), []);
    });
  }

  it("takes the largest MP4 beside a list of hosts, and leaves no file when there is none", async (t) => {
    const box = await sandbox(t);
    const target = received(box, (world) => [video(world)]);
    box.max.intercept(83, (call) => ({ failoverHosts: ["a.test"], MP4_2160: ["b.test"], ...call.apply() }), {
      times: 1,
    });
    assert.deepEqual((await download(box, target))[0]![1], Buffer.from(SAMPLE_VIDEO));
    box.max.intercept(83, () => ({ failoverHosts: ["a.test"], HLS: `${box.max.origin}/stream` }));
    const folder = newFolder();
    await assert.rejects(download(box, target, folder), { exitCode: 13 });
    assert.deepEqual(readdirSync(folder), []);
  });

  it("says when a message holds nothing to save", async (t) => {
    const box = await sandbox(t);
    await assert.rejects(download(box, { chat: olga, message: box.max.receive(olga, "слова").id }), { exitCode: 6 });
    await assert.rejects(download(box, received(box, (world) => [poll(world, "?", ["а", "б"])])), { exitCode: 6 });
  });

  it("P20 follows no link of a stranger's to another port of this machine", async (t) => {
    const [box, other] = [await sandbox(t), await sandbox(t)];
    const target = received(box, (world) => [{ ...photo(world), baseUrl: `${other.max.origin}/media/1` }]);
    await assert.rejects(download(box, target), { code: "permission_error" });
    await assert.rejects(box.call("messages.attachment", target), { code: "permission_error" });
    assert.deepEqual(other.max.httpRequests, []);
  });

  it("P12 gives an agent nothing that was forwarded from a hidden chat", async (t) => {
    const box = await sandbox(t);
    const copy = forwardToMother(box, received(box, (world) => [file(world, "a.txt", "тайна")]));
    const agent = box.client({ role: "agent" });
    assert.equal((await agent.call("messages.attachment", copy) as Json).text, "тайна");
    new ChatList(box.data.facts, "hidden").add([olga]);
    await assert.rejects(agent.call("messages.attachment", copy), { code: "not_found" });
    await assert.rejects(agent.call("messages.download", copy, { save: fileSink(newFolder()) }), { code: "not_found" });
  });

  for (const [token, signal] of [["env", "SIGINT"], ["stored", "SIGTERM"]] as const) {
    it(`P20 leaves no partial file after ${signal}`, { skip: process.platform === "win32" }, async (t) => {
      const box = await sandbox(t, { token });
      const { chat, message } = received(box, (world) => [file(world, "a.bin", 1000)]);
      box.max.interceptHttp(
        "/media",
        (_, response) => void response.writeHead(200, { "content-length": 9 }).write("half"),
      );
      const folder = newFolder();
      const child = box.spawn(["messages", "download", chat, message, "--output", folder]);
      await until(() => readdirSync(folder).length > 0, "the draft");
      // After child.kill, Deno reports the signal in place of the exit status.
      process.kill(child.pid!, signal);
      assert.equal((await finished(child)).status, 130);
      assert.deepEqual(readdirSync(folder), []);
    });
  }
});

describe("opening an attachment for a model", () => {
  it("gives a voice message as text, transcribed once", async (t) => {
    const box = await sandbox(t);
    await installTinyModels(box.profile());
    const target = received(box, (world) => [voice(world)]);
    for (let time = 0; time < 2; time++) {
      assert.equal((await box.call("messages.attachment", target)).text, TINY_TRANSCRIPT);
    }
    assert.equal(box.max.httpRequests.length, 1);
  });

  it("gives a picture, a text or a poll, and refuses what is neither", async (t) => {
    const box = await sandbox(t);
    const target = received(box, (world) => [
      photo(world),
      file(world, "notes", "Палатка"),
      poll(world, "Когда?", ["сб", "вс"]),
      file(world, "a.bin", 1000),
      file(world, "huge.txt", 2 ** 30),
      video(world),
    ]);
    const open = (number?: number) => box.call("messages.attachment", { ...target, number });
    const { image, count } = await open();
    assert.deepEqual([image, count], [
      { mediaType: "image/png", base64: Buffer.from(SAMPLE_PHOTO).toString("base64") },
      6,
    ]);
    assert.equal((await open(2)).text, "Палатка");
    assert.equal((await open(3)).attachment.answers[1].text, "вс");
    for (const number of [4, 5, 6, 7]) await assert.rejects(open(number), { code: "validation_error" });
    assert.equal(box.max.httpRequests.length, 3);
  });
});
