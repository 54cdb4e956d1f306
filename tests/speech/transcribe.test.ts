import assert from "node:assert/strict";
import { describe, it, type TestContext } from "node:test";
import { DEMO, voice } from "../../demo/account/mod.ts";
import { type Json, type Sandbox, sandbox, type SandboxOptions, until } from "../support/sandbox.ts";
import { repeatedVoice } from "./long-voice.ts";
import { installTinyModels, TINY_TRANSCRIPT } from "./tiny-model.ts";

const chat = DEMO.chats.mother;

async function withModels(t: TestContext, options?: SandboxOptions): Promise<Sandbox> {
  const box = await sandbox(t, options);
  installTinyModels(box.profile());
  return box;
}

function receiveVoice(box: Sandbox, content?: Uint8Array | string | number): string {
  return box.max.receive(chat, { text: "", attaches: [voice(box.max.world, content)] }).id;
}

const transcriptOf = ({ items }: Json, message: string) => items.find(({ id }: Json) => id === message).transcript;

describe("transcription", () => {
  it("prints the words, stores them once, and makes them searchable", async (t) => {
    const box = await withModels(t);
    const message = receiveVoice(box);
    const ran = await box.run(["messages", "transcribe", chat, message, "--quiet"]);
    assert.deepEqual(ran, { status: 0, stdout: `${TINY_TRANSCRIPT}\n`, stderr: "" });
    for (const offline of [false, true]) {
      assert.equal((await box.call("messages.transcribe", { chat, message }, { offline })).transcript, TINY_TRANSCRIPT);
    }
    assert.equal(box.max.httpRequests.length, 1);
    assert.deepEqual(box.max.writes, []);
    assert.equal(
      transcriptOf(await box.call("messages.search", { query: "встречаемся вокзал" }), message),
      TINY_TRANSCRIPT,
    );
  });

  it("hears a message once for callers who ask together, and anew when a model is named", async (t) => {
    const box = await withModels(t);
    const message = receiveVoice(box);
    const lists = await Promise.all(
      ["messages.list", "inbox", "review"].map((name) => box.call(name, { chat, transcribe: true })),
    );
    assert.deepEqual(lists.map((list) => transcriptOf(list, message)), Array(3).fill(TINY_TRANSCRIPT));
    assert.equal(box.max.httpRequests.length, 1);

    installTinyModels(box.profile(), "Meet at the station");
    await box.call("messages.transcribe", { chat, message, model: "parakeet-v3" });
    assert.equal(transcriptOf(await box.call("messages.list", { chat }), message), "Meet at the station");
  });

  it("names the recordings that it cannot hear, fetches an expired link afresh, and lists every message", async (t) => {
    const box = await withModels(t);
    const [good, mp3, huge] = [receiveVoice(box), receiveVoice(box, "ID3"), receiveVoice(box, 32 * 2 ** 20 + 1)];
    box.max.interceptHttp("/media", (_, response) => void response.writeHead(403).end(), { times: 1 });
    const notices: string[] = [];
    const list = await box.call("messages.list", { chat, transcribe: true }, {
      onNotice: (text) => notices.push(text),
    });
    assert.deepEqual([good, mp3, huge].map((id) => transcriptOf(list, id)), [TINY_TRANSCRIPT, undefined, undefined]);
    assert.match(notices.join("\n"), new RegExp(`${mp3} .*not Ogg Opus.*\n.*${huge} .*32 MiB`));
  });

  it("downloads no model unasked, and loses nothing of `inbox --new` for want of one", async (t) => {
    const box = await sandbox(t);
    const message = receiveVoice(box);
    const error = await box.call("inbox", { chat, new: true, transcribe: true }).catch((error) => error);
    assert.equal(error.code, "configuration_error");
    assert.match(error.details.hint, /max models audio download gigaam-v3/);
    assert.deepEqual(box.max.httpRequests, []);
    assert.equal((await box.call("inbox", { chat, new: true })).items.at(-1).id, message);
    const { items } = await box.json(["models", "audio", "list"]);
    assert.deepEqual(items.map(({ downloaded }: Json) => downloaded), [false, false, false]);
  });

  it("refuses a message without a voice", async (t) => {
    const box = await withModels(t);
    const message = box.max.receive(chat, "текст").id;
    await assert.rejects(box.call("messages.transcribe", { chat, message }), { code: "validation_error" });
  });

  it("leaves the server free for others", async (t) => {
    const box = await withModels(t, { token: "stored" });
    const message = receiveVoice(box, repeatedVoice(3000));
    const long = box.spawn(["messages", "transcribe", chat, message]);
    await until(() => box.max.httpRequests.length > 0, "the recording's download");
    await box.json(["messages", "send", "0", "между делом"]);
    assert.equal(long.exitCode, null);
    assert.equal(box.max.logins.length, 1);
  });
});

describe("P12 a code that was spoken", () => {
  it("is masked for an agent, who cannot search for it either", async (t) => {
    const box = await sandbox(t);
    installTinyModels(box.profile(), "Ваш код подтверждения 482913");
    const message = receiveVoice(box);
    const agent = box.client({ role: "agent" });
    const heard: Json = await agent.call("messages.transcribe", { chat, message });
    assert.equal(heard.transcript, "Ваш код подтверждения ••••••");
    assert.deepEqual((await agent.call("messages.search", { query: "482913" }) as Json).items, []);
    assert.match((await box.call("messages.show", { chat, message }, { offline: true })).transcript, /482913/);
  });
});
