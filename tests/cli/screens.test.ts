import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { describe, test } from "node:test";
import { BOT_SUITE } from "../../cli/bot/suite.ts";
import { wrap } from "../../cli/terminal/line.ts";
import type { Output } from "../../cli/terminal/output.ts";
import { withTilde, writtenPath } from "../../cli/terminal/paths.ts";
import { remarkedTable } from "../../cli/terminal/table.ts";
import { openBotRig } from "../bot/rig.ts";
import { sandbox } from "../support/sandbox.ts";

describe("a narrow terminal", () => {
  test("breaks a long path between its folders", () => {
    const rows = wrap("in /srv/share/max-cli/archives/account-1.db", 34).map((row) => row.render(false));
    assert.deepEqual(rows, ["in", "/srv/share/max-cli/archives/", "account-1.db"]);
  });

  test("never cuts a row's remark, which may hold the id to repeat a send with", () => {
    const shown = (remark: string, width: number) =>
      remarkedTable(["unknown"], [{ title: "OUTCOME", cell: (row) => row }], () => remark, width)
        .slice(1).map((row) => row.render(false));
    const remark = "--send-id 1798898400000, 12 chars, file 3 B";
    assert.deepEqual(shown(remark, Infinity), [`unknown  ${remark}`]);
    assert.deepEqual(shown(remark, 44), ["unknown  --send-id 1798898400000, 12 chars,", "         file 3 B"]);
    assert.deepEqual(shown(remark, 26), ["unknown", "  --send-id 1798898400000,", "  12 chars, file 3 B"]);
  });

  test("gets short paths, while a pipe gets them whole", { skip: !process.env.HOME }, () => {
    const [terminal, pipe] = [{ width: 80 }, { width: Infinity }] as [Output, Output];
    const [kept, written] = [`${process.env.HOME}${sep}a.db`, join(process.cwd(), "a.md")];
    assert.equal(withTilde(`In ${kept}, not /mnt${kept}`, terminal), `In ~${sep}a.db, not /mnt${kept}`);
    assert.equal(writtenPath(written, terminal), "a.md");
    assert.deepEqual([withTilde(kept, pipe), writtenPath(written, pipe)], [kept, written]);
  });
});

describe("what a bot's user is told to run", () => {
  test("is the bot's own command where it has one", () => {
    const turned = BOT_SUITE.address!("`max messages download`, `max work chats list --all`, `max bot watch`");
    assert.equal(turned, "`max bot messages download`, `max work bot chats list --all`, `max bot watch`");
    const forBoth = "`max approvals list`, `max config set allow send`, `max commands`, `max demo`";
    assert.equal(BOT_SUITE.address!(forBoth), forBoth);
  });

  test("names the bot and its profile in a remark that the account has too", async (t) => {
    const rig = await openBotRig();
    t.after(() => rig.close());
    const { stderr } = await rig.box.run(["work", "bot", "chats", "moderate", "-70801000000202"]);
    assert.match(stderr, /`max work bot chats rules set /);
    assert.match((await rig.box.fails(2, ["bot", "chats", "members", "add", "Клуб", "Дина"])).hint, /api add-members/);
  });
});

test("behind a gate, this side's settings and recipients do not pass for the owner's", async (t) => {
  const box = await sandbox(t);
  for (const words of [["config", "show"], ["recipients", "list"]]) {
    const { stderr } = await box.run(words, { env: { MAX_GATE: join(box.home, "gate.sock") } });
    assert.match(stderr, /The gate does not use/);
  }
});

test("an export's format follows its file's name, unless --format is given", async (t) => {
  const box = await sandbox(t);
  await box.json(["messages", "list", "Мама"]);
  const exported = async (name: string, ...options: string[]) => {
    await box.json(["store", "export", "Мама", "--output", name, ...options]);
    return readFileSync(join(box.home, name), "utf8");
  };
  assert.match(await exported("page.MD"), /^# /);
  assert.match(await exported("data.md", "--format", "jsonl"), /^\{/);
  assert.match((await box.fails(2, ["store", "export", "Мама", "--output", "table.csv"])).hint, /\.md/);
  assert.ok(!existsSync(join(box.home, "table.csv")));
});
