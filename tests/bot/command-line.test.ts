import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { describe, it } from "node:test";
import { VERSION } from "../../core/runtime.ts";
import { CHATS, PEOPLE } from "../../demo/bot/mod.ts";
import { openAgent } from "../mcp/agent.ts";
import { finished } from "../support/sandbox.ts";
import { type BotRig, botRig } from "./rig.ts";

const NO_VARIABLE = { env: { MAX_BOT_TOKEN: undefined } };
const filesWith = ({ box }: BotRig, text: string) => box.files().filter((path) => readFileSync(path).includes(text));

describe("P14 a bot's token lives in the keychain", () => {
  it("is stored once MAX has said whose it is, used, and forgotten", async (t) => {
    const rig = await botRig(t);
    const { box, max } = rig;
    const bot = await box.json(["work", "bot", "auth", "set"], { ...NO_VARIABLE, stdin: `${max.token}\n` });
    assert.deepEqual([bot.id, bot.tokenStore], [PEOPLE.bot, "keychain"]);
    const error = await box.fails(4, ["work", "bot", "auth", "set"], { ...NO_VARIABLE, stdin: "mistyped-token" });
    assert.doesNotMatch(JSON.stringify(error), /mistyped/);
    assert.deepEqual(Object.values(box.keychain.items()), [max.token]);
    assert.match(box.keychain.calls().join("\n"), /max-cli.*bot:work/);
    assert.ok(!box.keychain.exposed().includes(max.token));
    assert.equal(filesWith(rig, max.token).length, 1);

    assert.equal((await box.json(["work", "bot", "api", "get-my-info"], NO_VARIABLE)).user_id, PEOPLE.bot);
    assert.deepEqual((await box.json(["bot", "list"], NO_VARIABLE)).items[0].profile, "work");
    await box.json(["work", "bot", "auth", "remove"], NO_VARIABLE);
    await box.fails(4, ["work", "bot", "me"], NO_VARIABLE);
    assert.deepEqual(filesWith(rig, max.token), []);
  });

  it("or in a private file, which P16 another endpoint does not get", async (t) => {
    const [{ box, max }, other] = [await botRig(t), await botRig(t)];
    const { stderr } = await box.run(["bot", "auth", "set", "--token-store", "file"], {
      ...NO_VARIABLE,
      stdin: max.token,
    });
    assert.match(stderr, /credentials\.json/);
    assert.equal((await box.json(["bot", "auth", "show"], NO_VARIABLE)).tokenStore, "file");
    await box.fails(4, ["bot", "me"], { env: { ...NO_VARIABLE.env, MAX_BOT_ENDPOINT: other.max.url } });
    assert.deepEqual(other.max.requests, []);
  });
});

describe("a bot's faults name their repair", () => {
  it("a body that is not JSON, by its line", async (t) => {
    const { box, max } = await botRig(t);
    const stdin = '{\n"text": "секрет",\n}';
    const error = JSON.stringify(
      await box.fails(2, ["bot", "api", "send-message", "--chat-id", CHATS.channel], { stdin }),
    );
    assert.match(error, /not valid JSON at line 3.*comma/);
    assert.doesNotMatch(error, /секрет/);
    assert.deepEqual(max.writes, []);
  });

  it("a damaged archive, through doctor", async (t) => {
    const { box } = await botRig(t);
    const list = ["bot", "messages", "list", CHATS.channel];
    await box.json(list);
    const archive = box.files().find((path) => /archives.*\.db$/.test(path))!;
    writeFileSync(archive, "x".repeat(8192));
    assert.match(JSON.stringify(await box.fails(3, list)), /max doctor/);
    assert.match((await box.run(["doctor", "--json"])).stdout, /"bot archive".*move the file aside/);
    rmSync(archive);
    await box.json(list);
  });
});

describe("P15 a bot's token from the environment stays there", () => {
  it("is never saved and asks no keychain; P22 requests name max-cli; P18 texts stay in the archive", async (t) => {
    const rig = await botRig(t);
    const { box, max } = rig;
    const flags = ["--chat-id", CHATS.channel, "--trace", "--record", "--json"];
    const { stdout, stderr } = await box.run(["bot", "api", "send-message", ...flags], {
      stdin: '{"text":"секретный рецепт"}',
    });
    const { recipient, body } = JSON.parse(stdout).message;
    assert.deepEqual([recipient.chat_id, body.seq], [CHATS.channel, max.state.messages.at(-1)!.body.seq]);
    assert.match(stderr, /sendMessage/);
    assert.doesNotMatch(stderr, new RegExp(`рецепт|${max.token}`));
    assert.deepEqual([filesWith(rig, max.token), box.keychain.calls()], [[], []]);
    assert.ok(filesWith(rig, "рецепт").every((path) => path.includes("archives")));
    assert.deepEqual(
      new Set(max.requests.map(({ headers }) => headers["user-agent"])),
      new Set([`max-cli/${VERSION}`]),
    );
  });

  it("P10 does not open the archive of the bot that came before", async (t) => {
    const rig = await botRig(t);
    await rig.run(["watch", "--once"]);
    await rig.box.fails(4, ["bot", "messages", "search", "багет"], { env: { MAX_BOT_TOKEN: "another-bot" } });
  });
});

describe("max bot in a terminal", () => {
  it("reads a webhook's secret from stdin, and takes `members` without `list`", async (t) => {
    const rig = await botRig(t);
    await rig.box.json(["bot", "webhooks", "set", "https://example.com/max", "--secret-stdin"], {
      stdin: "s3cret-value\n",
    });
    assert.equal(JSON.parse(rig.max.writes[0]!.body).secret, "s3cret-value");
    assert.deepEqual(filesWith(rig, "s3cret-value"), []);
    assert.match((await rig.box.run(["bot", "chats", "members", CHATS.staff])).stdout, /owner.*Дина Сафина/);
  });

  it("P19 prints events harmlessly, and after kill -9 has stored each once", async (t) => {
    const rig = await botRig(t);
    const { box, max } = rig;
    max.state.users[0]!.first_name = "Марина\x1b[2J\n";
    max.press(rig.mid("К какому"), PEOPLE.marina, "\x1b]0;x\x07\u202e");
    const child = box.spawn(["bot", "watch"]);
    const ended = finished(child);
    await Promise.race([once(child.stdout, "data"), ended]);
    child.kill("SIGKILL");
    const { status, stdout: printed, stderr } = await ended;
    assert.equal(status, null, stderr);
    assert.notEqual(printed, "", `It ended by ${child.signalCode}.`);
    max.press(rig.mid("К какому"), PEOPLE.marina, "\x1b]0;y\x07\u202e");
    const shown = `${printed}${(await box.run(["bot", "watch", "--once"])).stdout}`;
    assert.match(shown, /Марина\\x1b\[2J\\n.*pressed a button/);
    assert.ok(!["\x1b", "\x07", "\u202e"].some((character) => shown.includes(character)));
    assert.equal(rig.data.archive().messages.count(), 8);
  });

  it("the demo's bot needs no token, and remembers between commands", async (t) => {
    const { box, max } = await botRig(t);
    await box.json(["demo", "bot", "messages", "send", CHATS.staff, "Из демо"]);
    assert.match(
      (await box.run(["demo", "bot", "api", "get-messages", "--chat-id", CHATS.staff])).stdout,
      /"text": "Из демо"/,
    );
    assert.deepEqual([max.requests, box.keychain.calls()], [[], []]);
    writeFileSync(box.files().find((path) => path.endsWith("stand-in-bot.json"))!, '{"version":2}');
    assert.match((await box.fails(3, ["demo", "bot", "me"])).hint, /demo reset/);
  });
});

describe("P8 bot mcp", () => {
  it("only reads until a switch allows more, and never offers the raw API", async (t) => {
    const { box, max } = await botRig(t);
    const reader = await openAgent(box, { words: ["bot", "mcp"] });
    t.after(() => reader.close());
    const { tools } = await reader.client.listTools();
    assert.ok(tools.every(({ annotations }: { annotations: { readOnlyHint: boolean } }) => annotations.readOnlyHint));
    assert.match(await reader.read("messages_list", { chat: CHATS.dina }), /кассу: •+/);
    await assert.rejects(
      reader.client.callTool({ name: "messages_send", arguments: { chat: CHATS.staff, text: "нет" } }),
    );

    const forms: string[] = [];
    const onForm = (form: string) => (forms.push(form), { action: "accept", content: { approve: true } });
    const writer = await openAgent(box, { words: ["bot", "mcp", "--allow-send", "--confirm-send"], onForm });
    t.after(() => writer.close());
    assert.deepEqual((await writer.tools()).filter((name) => /api|webhook|delete|watch|leave/.test(name)), []);
    await writer.read("messages_send", { chat: CHATS.staff, text: "Кто выйдет?", button: ["Я=yes"] });
    assert.match(forms.join(), /Пекарня: смена[^]*Кто выйдет\?/);
    assert.deepEqual(max.writes.map(({ operation }) => operation), ["sendMessage"]);
  });
});

// In a process of its own, because it is Deno that resends a request when a reused connection drops.
describe("P6 a dropped connection repeats nothing", () => {
  it("neither an upload nor the send after it", async (t) => {
    const rig = await botRig(t);
    const send = ["bot", "messages", "send", CHATS.staff, "--file", rig.box.write("a.txt", "накладная")];
    rig.max.fail("upload", { answer: "reset", applied: true });
    await rig.box.fails(10, send);
    assert.deepEqual(rig.heard(), ["getMyInfo", "getUploadUrl", "upload"]);
    rig.max.fail("sendMessage", { answer: "reset", applied: true });
    await rig.box.fails(14, send);
    assert.deepEqual(rig.heard(), ["getUploadUrl", "upload", "sendMessage"]);
  });
});
