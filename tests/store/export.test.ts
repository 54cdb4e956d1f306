import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, it } from "node:test";
import { fileSink } from "../../core/media/save.ts";
import { DEMO } from "../../demo/account/mod.ts";
import { type Sandbox, sandbox } from "../support/sandbox.ts";
import { GROUP, historyWorld, singles } from "./history-world.ts";

const parsed = (text: string) => text.trimEnd().split("\n").map((line) => JSON.parse(line));

async function exported(box: Sandbox, parameters: Record<string, unknown>) {
  const answer = await box.call("store.export", parameters, { save: fileSink(join(box.home, "out/")) });
  return { ...answer, path: answer.items[0].path, text: readFileSync(answer.items[0].path, "utf8") };
}

describe("store export", () => {
  it("holds every message once, across pages that end inside a millisecond, and says when it cannot", async (t) => {
    const box = await sandbox(t, { world: historyWorld([...singles(480), 60, ...singles(500)]) });
    await box.call("store.fetch", { chat: GROUP, limit: 100 });
    const part = await exported(box, { chat: GROUP, format: "markdown" });
    assert.equal(part.incomplete[0].chatId, GROUP);
    assert.match(part.text, /Not held whole from the start/);

    await box.call("store.fetch", { chat: GROUP });
    box.max.requests.length = 0;
    const all = box.max.world.chats[GROUP]!.messages;
    const whole = await exported(box, { chat: GROUP });
    assert.deepEqual(parsed(whole.text).map(({ id }) => id).sort(), all.map(({ id }) => id).sort());
    assert.deepEqual(whole.incomplete, []);
    const [sinceTime, untilTime] = [all[10]!, all[20]!].map(({ time }) => new Date(time).toISOString());
    const some = await exported(box, { all: true, sinceTime, untilTime });
    assert.deepEqual(parsed(some.text).map(({ text }) => text), all.slice(10, 20).map(({ text }) => text));
    assert.deepEqual(box.max.opcodes(), []);
  });

  it("saves files beside the page that links them, and goes on past one that is gone", async (t) => {
    const box = await sandbox(t);
    await box.call("store.fetch", { chat: DEMO.chats.olga });
    box.max.intercept(88, (call) => call.refuse("not.found"), { times: 1 });
    const { path, text, files } = await exported(box, { chat: DEMO.chats.olga, format: "markdown", withFiles: true });
    const links = [...text.matchAll(/\]\((.+?)\)/g)].map(([, link]) => join(dirname(path), decodeURIComponent(link!)));
    assert.deepEqual([links.length, files.failed.length], [files.saved, 1]);
    assert.ok(links.length >= 3 && links.every((link) => statSync(link).size > 0));
  });
});

describe("P18 exports", () => {
  it("are private under any umask, and overwrite nothing", async (t) => {
    const box = await sandbox(t);
    const { items: chats } = await box.call("store.fetch", { all: true });
    const umask = process.umask(0);
    const { items } = await box.json(["store", "export", "--all", "--split", "--output", "all"]);
    process.umask(umask);
    assert.equal(items.length, chats.length);
    assert.equal(statSync(join(box.home, "all")).mode & 0o777, 0o700);
    for (const { path } of items) assert.equal(statSync(path).mode & 0o777, 0o600);
    await box.fails(2, ["store", "export", "0", "--output", items[0].path]);
    const { stdout } = await box.run(["store", "export", chats[0].chatId, "--output", "-"]);
    assert.equal(stdout, readFileSync(items[0].path, "utf8"));
  });
});

describe("P19 exports", () => {
  it("keep a stranger's markup and controls as text in Markdown, and exact in JSONL", async (t) => {
    const box = await sandbox(t, { world: historyWorld([]) });
    const hostile =
      "\x1b[2J\u202e![x](https://e.test/p) <script>\n\n# Заголовок\n**Анна** · 2026\n---\n1. да\n    код\r`a`";
    box.max.receive(GROUP, hostile);
    box.max.rename(GROUP, "../<b>\n# x\x1b");
    await box.call("store.fetch", { chat: GROUP });
    const { text, path } = await exported(box, { chat: GROUP, format: "markdown" });
    assert.equal(dirname(path), join(box.home, "out"));
    assert.deepEqual(text.split("\n").slice(6, 13).map((line: string) => line.trimEnd()), [
      "> \\\\x1b\\[2J\\\\u202e!\\[x\\](https://e.test/p) &lt;script&gt;",
      ">",
      "> \\# Заголовок",
      "> \\*\\*Анна\\*\\* · 2026",
      "> \\---",
      "> 1\\. да",
      "> &nbsp;&nbsp;&nbsp;&nbsp;код\\\\x0d\\`a\\`",
    ]);
    assert.equal(text.split("\n")[0], "# ../&lt;b&gt;\\\\n\\# x\\\\x1b");
    const jsonl = (await exported(box, { chat: GROUP })).text;
    assert.equal(parsed(jsonl)[0].text, hostile);
    for (const control of ["\x1b", "\u202e", "\r"]) assert.ok(!`${text}${jsonl}${path}`.includes(control));
  });
});
