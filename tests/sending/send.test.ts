import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { describe, it } from "node:test";
import { MaxError } from "../../core/errors.ts";
import { whenReady } from "../../core/media/when-ready.ts";
import { SAMPLE_PHOTO, SAMPLE_VIDEO, SAMPLE_VOICE } from "../../demo/account/mod.ts";
import { memoryFile } from "../media/support.ts";
import { finished, type Json, sandbox } from "../support/sandbox.ts";
import { mother, outcomes, payloads, writes } from "./support.ts";

const photo = memoryFile("a.png", SAMPLE_PHOTO);
const report = memoryFile("Отчёт (1).pdf", "%PDF-1.7");
const kinds = ({ attachments }: Json) => attachments.map(({ kind }: Json) => kind).join();
const LONG = ["а", "б", "в"].map((letter) => letter.repeat(3000)).join("\n\n");

describe("sending text", () => {
  it("takes a caption from stdin, and does not wait for one on a stdin that a program left open", async (t) => {
    const box = await sandbox(t);
    const words = ["messages", "send", "0", "--file", box.write("a.pdf", "%PDF")];
    await box.json(words, { stdin: "подпись" });
    assert.equal((await finished(box.spawn(words))).status, 0);
    assert.deepEqual(payloads(box, 64).map(({ message }) => message.text), ["подпись", ""]);
  });

  it("leaves links, names and formulas as typed, with and without Markdown", async (t) => {
    const box = await sandbox(t);
    const text = "https://example.test/a_b_c snake_case_name 5*2 и 3*3";
    for (const md of [false, true]) await box.call("messages.send", { chat: "0", text, md });
    await box.call("messages.send", { chat: "0", text: "😀 **да**" });
    await box.call("messages.send", { chat: "0", text: "😀 **да**", md: true });
    assert.deepEqual(payloads(box, 64).map(({ message }) => [message.text, message.elements]), [
      [text, []],
      [text, []],
      ["😀 **да**", []],
      ["😀 да", [{ type: "STRONG", from: 3, length: 2 }]],
    ]);
  });

  it("P1 replies silently with one write, and not to a message that is gone", async (t) => {
    const box = await sandbox(t);
    const { id } = box.max.receive(mother, "Когда?");
    const { message } = await box.call("messages.send", { chat: mother, text: "В семь", replyTo: id, silent: true });
    assert.equal(message.replyTo.text, "Когда?");
    await assert.rejects(box.call("messages.send", { chat: "0", text: "x", replyTo: id }), { code: "not_found" });
    assert.deepEqual([writes(box), payloads(box, 64)[0].notify], [[64], false]);
  });

  it("splits a long text or makes it a file, but only when asked", async (t) => {
    const box = await sandbox(t);
    await assert.rejects(box.call("messages.send", { chat: "0", text: LONG }), { code: "validation_error" });
    const { parts } = await box.call("messages.send", { chat: "0", text: LONG, overflow: "split" });
    assert.equal(parts.map(({ text }: Json) => text).join("\n\n"), LONG);
    const { message } = await box.call("messages.send", { chat: "0", text: LONG, overflow: "file" });
    assert.equal((await box.call("messages.attachment", { chat: "0", message: message.id })).text, LONG);
    assert.deepEqual(writes(box), [64, 64, 64, 87, 64]);
  });

  it("P4 does not begin a split text that the limit would cut short", async (t) => {
    const box = await sandbox(t, { settings: { sendsPerHour: 2 } });
    const sending = box.call("messages.send", { chat: "0", text: LONG, overflow: "split" });
    await assert.rejects(sending, { code: "rate_limited" });
    assert.deepEqual(writes(box), []);
  });

  it("P4 queues a scheduled message, outside the history and in the hour in which it leaves", async (t) => {
    const box = await sandbox(t, { settings: { sendsPerHour: 1 } });
    const later = { chat: mother, text: "потом", atTime: "5h" };
    const { message } = await box.call("messages.send", later);
    await assert.rejects(box.call("messages.send", later), { code: "rate_limited" });
    await assert.rejects(box.call("messages.send", { ...later, atTime: "yesterday" }), /has passed/);
    await box.call("messages.send", { chat: mother, text: "сейчас" });
    const { items } = await box.call("messages.scheduled", { chat: mother });
    assert.deepEqual(items.map(({ text, scheduledAt }: Json) => [text, scheduledAt]), [["потом", message.scheduledAt]]);
    assert.doesNotMatch(JSON.stringify(await box.call("messages.list", { chat: mother }, { offline: true })), /потом/);
  });
});

describe("P6 a send of files or parts is never made twice", () => {
  const loseAnswer = (call: { apply(): unknown; drop(): never }) => (call.apply(), call.drop());
  const lost = (sending: Promise<unknown>) =>
    sending.then(() => assert.fail("it was answered"), (error: MaxError) => {
      assert.equal(error.code, "outcome_unknown");
      return error.details;
    });

  it("goes on from the part whose answer was lost", async (t) => {
    const box = await sandbox(t);
    const call = { chat: mother, text: LONG, overflow: "split" };
    box.max.intercept(64, () => {}, { times: 1 });
    box.max.intercept(64, loseAnswer, { times: 1 });
    const { sendId, stepsDone } = await lost(box.call("messages.send", call));
    await box.call("messages.send", { chat: "0", text: "meanwhile" });
    for (let repeat = 0; repeat < 2; repeat++) {
      assert.equal((await box.call("messages.send", { ...call, sendId })).parts.length, 3);
    }
    const held = box.max.world.chats[mother]!.messages.filter(({ text }) => text.length === 3000);
    assert.deepEqual([stepsDone, held.map(({ text }) => text[0]), writes(box).length], [1, ["а", "б", "в"], 5]);
  });

  it("repeats a file under its id, and refuses the id for another file or text", async (t) => {
    const box = await sandbox(t);
    const call = { chat: "0", text: "один", file: [report] };
    box.max.intercept(64, loseAnswer, { times: 1 });
    const { sendId } = await lost(box.call("messages.send", call));
    await assert.rejects(box.call("messages.send", { ...call, sendId, file: [photo] }), /another message/);
    await assert.rejects(box.call("messages.send", { ...call, sendId, text: "иной" }), /another message/);
    assert.equal(kinds((await box.call("messages.send", { ...call, sendId })).message), "file");
    assert.equal(box.max.world.chats["0"]!.messages.filter(({ cid }) => cid === Number(sendId)).length, 1);
  });

  it("offers no repeat of a scheduled message", async (t) => {
    const box = await sandbox(t);
    const call = { chat: "0", text: "потом", atTime: "2h" };
    box.max.intercept(64, loseAnswer, { times: 1 });
    const { sendId, hint } = await lost(box.call("messages.send", call));
    assert.deepEqual([sendId, hint?.includes("messages scheduled 0")], [undefined, true]);
    await assert.rejects(box.call("messages.send", { ...call, sendId: "17" }), { code: "validation_error" });
    assert.deepEqual(writes(box), [64]);
  });
});

describe("sending files", () => {
  it("puts photos in one message with the caption, and each other file in its own", async (t) => {
    const box = await sandbox(t);
    const file = [photo, photo, report, memoryFile("clip.mp4", SAMPLE_VIDEO)];
    const { parts } = await box.call("messages.send", { chat: mother, text: "Вот", file });
    assert.deepEqual(parts.map((one: Json) => [one.text, kinds(one)]), [["Вот", "photo,photo"], ["", "file"], [
      "",
      "video",
    ]]);
    assert.deepEqual(writes(box), [80, 80, 64, 87, 64, 82, 64]);
    const { name, sha256 } = box.max.uploads[2]!;
    assert.deepEqual([name, sha256], [report.name, createHash("sha256").update("%PDF-1.7").digest("hex")]);
    assert.equal(kinds((await box.call("messages.send", { chat: "0", file: [photo], asFile: true })).message), "file");
  });

  it("sends a voice message with its duration and wave", async (t) => {
    const box = await sandbox(t);
    await box.call("messages.send", { chat: "0", voice: memoryFile("v.ogg", SAMPLE_VOICE) });
    const [{ _type, duration }] = payloads(box, 64)[0].message.attaches;
    assert.deepEqual([writes(box), _type, duration], [[82, 64], "AUDIO", 2000]);
  });

  it("refuses bad files before any upload", async (t) => {
    const box = await sandbox(t);
    const cases = [
      { voice: memoryFile("renamed.ogg", "ID3\x04 an MP3") },
      { voice: memoryFile("v.ogg", SAMPLE_VOICE), text: "with words" },
      { file: [photo, memoryFile("empty.txt")] },
      { file: [photo, memoryFile("setup.EXE", "MZ")] },
      { file: [{ ...report, size: 2 ** 32 + 1 }] },
    ];
    for (const one of cases) await assert.rejects(box.call("messages.send", { chat: "0", ...one }), { exitCode: 2 });
    assert.deepEqual(writes(box), []);
  });

  it("waits out `not ready` with one upload, one cid and one journal row, after an answer in XML", async (t) => {
    const box = await sandbox(t, { readings: { notReadySends: 2, uploadAnswer: "xml" } });
    const file = [report, memoryFile("clip.mp4", SAMPLE_VIDEO)];
    await Promise.all(file.map((one) => box.call("messages.send", { chat: "0", file: [one] })));
    const cids = payloads(box, 64).map(({ message }) => message.cid);
    assert.deepEqual([box.max.uploads.length, cids.length, new Set(cids).size], [2, 6, 2]);
    assert.deepEqual(await outcomes(box), ["sent", "sent"]);
  });

  it("gives up on an upload that is never ready", async () => {
    const notReady = new MaxError("provider_error", "", { providerCode: "errors.process.attachment.video.not.ready" });
    const waiting = whenReady(() => Promise.reject(notReady), {
      signal: new AbortController().signal,
      forMs: 20,
      pauseMs: 1,
    });
    await assert.rejects(waiting, { code: "provider_error", message: /nothing was sent/ });
  });

  it("P4 does not trust HTTP 200, and a refused upload frees its slot", async (t) => {
    const box = await sandbox(t, { settings: { sendsPerHour: 1 } });
    box.max.interceptHttp("/upload", (request, response) => {
      request.resume().on("end", () => response.end('{"error_code":"BAD_REQUEST"}'));
    }, { times: 1 });
    const call = { chat: "0", file: [report] };
    await assert.rejects(box.call("messages.send", call), { code: "provider_error" });
    await box.call("messages.send", call);
    assert.deepEqual([writes(box), await outcomes(box)], [[87, 87, 64], ["failed", "sent"]]);
    await assert.rejects(box.call("messages.send", call), { code: "rate_limited" });
    assert.equal(writes(box).length, 3);
  });

  it("P20 uploads to no other origin on this machine", async (t) => {
    const [box, other] = [await sandbox(t), await sandbox(t)];
    box.max.intercept(80, () => ({ url: `${other.max.origin}/upload/1` }));
    await assert.rejects(box.call("messages.send", { chat: "0", file: [photo] }), { code: "permission_error" });
    assert.deepEqual([writes(box), other.max.httpRequests], [[80], []]);
  });

  it("P9 shows the owner a link's address, and a text that goes as a file", async (t) => {
    const box = await sandbox(t);
    const plan = async (call: object) =>
      (await box.call("messages.send", { chat: "0", md: true, ...call }, { dryRun: true })).steps[0].details;
    assert.deepEqual(await plan({ text: "[тут](https://a.test/secret)" }), { links: "https://a.test/secret" });
    assert.deepEqual(await plan({ text: LONG, overflow: "file" }), { "the file's text": LONG });
  });

  it("P11 sends no key and none of max's own files from the command line", async (t) => {
    const box = await sandbox(t);
    box.write(".ssh/key", "secret");
    box.write("docs/a.pdf", "%PDF");
    await box.json(["messages", "send", "0", "--file", "docs/a.pdf"]);
    const database = box.files().find((path) => path.endsWith("state.db"))!;
    await box.fails(5, ["messages", "send", "0", "--file", "docs/a.pdf", "--file", "docs/../.ssh/key"]);
    await box.fails(5, ["messages", "send", "0", "--voice", database]);
    await box.json(["messages", "send", "0", "--file", ".ssh/key", "--allow-any-file"]);
    assert.deepEqual(box.max.uploads.map(({ name }) => name), ["a.pdf", "key"]);
  });
});
