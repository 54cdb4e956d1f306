import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { parseWords } from "../../cli/parse.ts";
import { listedEntries } from "../../cli/suites.ts";
import { prose } from "../../cli/terminal/line.ts";
import { addGroup, DEMO, demoWorld } from "../../demo/account/mod.ts";
import { finished, sandbox } from "../support/sandbox.ts";

const sentTexts = ({ writes }: { writes: { payload: Record<string, unknown> }[] }) =>
  writes.map(({ payload }) => (payload.message as { text: string }).text);

describe("the command line", () => {
  test("a text arrives as typed, from an argument, a pipe or a file", async (t) => {
    const box = await sandbox(t);
    box.write("text.txt", "\ufeffиз файла\r\nвторая\r\n \r\n");
    await box.json(["messages", "send", DEMO.chats.work, "-5 *градусов* --json"]);
    await box.json(["messages", "send", "0", "--", "--help"]);
    await box.json(["messages", "send", "0"], { stdin: "из трубы\n" });
    await box.json(["messages", "send", "0", "--text-file", "text.txt"]);
    assert.deepEqual(sentTexts(box.max), ["-5 *градусов* --json", "--help", "из трубы", "из файла\nвторая"]);
  });

  test("bad input gives its exit code and a next step, with no stack trace and nothing sent", async (t) => {
    const box = await sandbox(t);
    await box.json(["account", "show"]);
    const cases: [status: number, said: RegExp, words: string[], stdin?: Uint8Array][] = [
      [6, /No chat/, ["messages", "send", "нет такого", "a"]],
      [6, /user:<id>/, ["messages", "send", DEMO.people.mother, "a"]],
      [2, /-70000000000002/, ["messages", "send", "Проект Маяк", "a"]],
      [2, /empty/, ["messages", "send", "0", " \n"]],
      [2, /4000/, ["messages", "send", "0", "я".repeat(4001)]],
      [2, /UTF-8/, ["messages", "send", "0"], Buffer.from([0xef, 0xf0])],
      [2, /quotes/, ["messages", "send", "0", "два", "слова"]],
      [2, /<chat> is missing/, ["messages", "send"]],
      [2, /--offline/, ["messages", "send", "0", "a", "--offline"]],
      [6, /no message/, ["messages", "show", "0", "117309440000004661"]],
      [2, /--limit must be/, ["chats", "list", "--limit", "0"]],
      [2, /--after-time must be/, ["messages", "list", "0", "--after-time", "01/02/2026"]],
      [2, /mean --limit/, ["chats", "list", "--limt", "1"]],
      [2, /mean `max messages`/, ["mesages", "list", "0"]],
      [2, /mean `max chats list`/, ["chats", "lsit"]],
      [2, /mean `max config show`/, ["config", "get", "limit"]],
      [2, /mean `max work inbox`/, ["work", "inbx"]],
      [2, /mean `max work chats list`/, ["work", "chats", "lsit"]],
      [2, /mean `max messages send`/, ["send", "0", "a"]],
      [2, /mean `max session start`/, ["login"]],
      [2, /mean `max bot`/, ["bto", "messages", "list", "0"]],
      [2, /mean `max approvals list`/, ["approvals", "lsit"]],
      [2, /two dashes/, ["messages", "list", "0", "-n", "5"]],
      [2, /takes --before-id/, ["messages", "list", "0", "--since", "1d"]],
      [2, /mean --since-time/, ["review", "--since", "1d"]],
      [2, /needs --to before/, ["messages", "forward", "0", "1", "Мама"]],
      [2, /with --chat/, ["inbox", "Мама"]],
      [2, /mean photo/, ["messages", "search", "a", "--has", "phto"]],
      [2, /For example: `max work messages forward Мама <message> --to 0`/, ["work", "messages", "forward", "0", "1"]],
    ];
    for (const [status, said, words, stdin] of cases) {
      const ran = await box.run(words, { stdin });
      assert.deepEqual([ran.status, ran.stdout], [status, ""], words.join(" ").slice(0, 60));
      assert.match(ran.stderr, said);
      assert.match(ran.stderr, /^error: .*\n( {2}.*\n)*next: .*\n$/);
    }
    assert.deepEqual(box.max.writes, []);
  });

  test("a name is matched in any case and with е for ё, against chats beyond the login's first page", async (t) => {
    const world = demoWorld();
    const old = addGroup(world, "Зелёный чай");
    old.lastEventTime = old.created = 1_600_000_000_000;
    const box = await sandbox(t, { world });
    assert.equal((await box.json(["messages", "send", "ЗЕЛЕНЫЙ", "a"])).message.chatId, old.id);
  });

  test("a name that is the only argument needs no quotes", async (t) => {
    const box = await sandbox(t);
    assert.equal((await box.json(["chats", "show", "маяк:", "дизайн"])).title, "Проект Маяк: дизайн");
  });

  test("a remark is wrapped without breaking a command, and loses no word", () => {
    const rows = (width: number) =>
      prose("Log in with `max session start`, or not.", width).map((row) => row.render(false));
    assert.deepEqual(rows(24), ["Log in with", "`max session start`, or", "not."]);
    assert.deepEqual(rows(Infinity), ["Log in with `max session start`, or not."]);
  });

  test("help needs no settings, and a closed pipe ends a command quietly", async (t) => {
    const box = await sandbox(t);
    const child = box.spawn(["chats", "list", "--all", "--quiet"]);
    child.stdout.destroy();
    assert.deepEqual(await finished(child), { status: 0, stdout: "", stderr: "" });
    box.write("config/config.json", "{");
    assert.match((await box.run(["messages", "send", "--help"])).stdout, /Examples\n {2}\$ max messages send/);
    assert.match((await box.run(["--version"])).stdout, /^\d+\.\d+\.\d+\n$/);
  });

  test("every list takes --all", async () => {
    const lists = (await listedEntries()).filter(({ words }) => words.at(-1) === "list");
    assert.ok(lists.length > 20);
    for (const entry of lists) assert.equal(parseWords(entry, ["--all"]).given.all, true);
  });

  test("--jsonl prints a list's items, and --offline answers without MAX", async (t) => {
    const box = await sandbox(t);
    await box.fails(4, ["chats", "list", "--offline"]);
    const { items, hasMore } = await box.json(["messages", "list", "Мама", "--limit", "2"]);
    box.max.requests.length = 0;
    const { stdout } = await box.run(["messages", "list", "Мама", "--limit", "2", "--offline", "--jsonl"]);
    assert.deepEqual(stdout.trim().split("\n").map((row) => JSON.parse(row)), items);
    assert.deepEqual([items.length, hasMore, box.max.requests], [2, true, []]);
  });
});

describe("settings", () => {
  test("show names each value's origin, and set and unset change one", async (t) => {
    const box = await sandbox(t);
    await box.json(["config", "set", "--defaults", "limit", "3"]);
    await box.json(["Work", "config", "set", "allow", "send, EDIT"]);
    await box.json(["work", "config", "set", "--bot", "sendsPerHour", "200"]);
    await box.json(["config", "set", "defaultProfile", "WORK"]);
    const shown = async () =>
      Object.fromEntries(
        (await box.json(["config", "show"])).items.map((
          row: Record<string, unknown>,
        ) => [row.key, [row.value, row.origin]]),
      );
    const { limit, allow, sendsPerHour, "bot.sendsPerHour": botLimit } = await shown();
    assert.deepEqual([limit, allow, sendsPerHour, botLimit], [[3, "defaults"], [["send", "edit"], "profile"], [
      30,
      "built-in",
    ], [200, "profile"]]);
    assert.equal((await box.json(["chats", "list"])).items.length, 3);
    await box.json(["config", "unset", "allow"]);
    assert.deepEqual((await shown()).allow, [null, "built-in"]);
  });

  test("P2 a damaged or misspelt file refuses writes, names the key and is not overwritten", async (t) => {
    const box = await sandbox(t);
    const broken = {
      '{"defaults": {"readonly": true}}': /defaults\.readonly.*readOnly/,
      '{"profiles": {"other": {"sendsPerHour": "5"}}}': /profiles\.other\.sendsPerHour/,
      '{"defaults": {"allow": ["sned"]}}': /defaults\.allow/,
      '{"defaults": {"readOnly": null}}': /defaults\.readOnly/,
      '{"profiles": {"a": {}, "A": {}}}': /twice/,
      '{"version": 2}': /newer/,
      '{"defaults": {"readOnly": true}': /not valid JSON/,
      '{\n"defaults": {},\n}': /not valid JSON at line 3.*comma/,
      "": /not valid JSON.*empty/,
      "[]": /must be an object/,
    };
    const client = box.client();
    for (const [text, said] of Object.entries(broken)) {
      box.write("config/config.json", text);
      await assert.rejects(client.call("messages.send", { chat: "0", text: "a" }), {
        code: "configuration_error",
        message: said,
      });
    }
    const path = box.write("config/config.json", '{"defaults": {"readonly": true}}');
    await box.fails(3, ["config", "set", "limit", "5"]);
    assert.equal(readFileSync(path, "utf8"), '{"defaults": {"readonly": true}}');
    assert.deepEqual(box.max.logins, []);
    await box.json(["config", "unset", "--defaults", "readonly"]);
    await box.json(["messages", "send", "0", "a"]);
  });

  test("P17 no setting takes a token, a phone or a chat id", async (t) => {
    const box = await sandbox(t);
    for (
      const [key, value] of [["token", "secret-token"], ["webAppVersion", "+79123456789"], [
        "allow",
        "-70000000000001",
      ]] as const
    ) {
      assert.ok(!JSON.stringify(await box.fails(3, ["config", "set", key, value])).includes(value));
    }
  });
});
