import assert from "node:assert/strict";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { fieldRow, writeRemark } from "../../cli/help.ts";
import { typedFields } from "../../cli/entries.ts";
import { parseWords } from "../../cli/parse.ts";
import { route } from "../../cli/route.ts";
import { listedEntries } from "../../cli/suites.ts";
import { addressedTo } from "../../core/profile/name.ts";
import { sandbox } from "../support/sandbox.ts";

const AS_AGENT = { env: { MAX_PROFILE_LOCK: "default" } };

async function parsed(typed: string) {
  const { entry, rest } = await route(typed.split(" "));
  return parseWords(entry!, rest);
}

describe("P1 a line is not read as another", () => {
  test("true or false after a flag is its value only where it cannot be an argument", async () => {
    assert.equal((await parsed("bot api remove-member --chat-id -1 --user-id 2 --block false")).given.block, false);
    const { given } = await parsed("messages send 0 --silent false");
    assert.deepEqual([given.silent, given.text], [true, "false"]);
  });

  for (
    const [typed, message] of Object.entries({
      "messages send 0 a --dry-run=1": /--dry-run must be true or false/,
      "messages send 0 a --dry-run=": /--dry-run must be true or false/,
      "messages send 0 --dry_run": /Unknown option --dry_run/,
      "--reply-to 12 messages send 0 a": /--reply-to stands before the command/,
      "demo --dry-run": /Unknown option --dry-run/,
    })
  ) {
    test(`max ${typed} is refused`, () => assert.rejects(parsed(typed), { code: "validation_error", message }));
  }

  test("a flag, or an option joined to its value, may stand before the command", async () => {
    assert.deepEqual(await parsed("--dry-run --timeout 1s work --reply-to=12 messages send 0 a=b --no-md"), {
      given: { chat: "0", text: "a=b", dryRun: true, replyTo: "12", md: false },
      globals: { timeout: "1s" },
    });
  });

  test("--help=true sends nothing, and --json=true prints JSON", async (t) => {
    const box = await sandbox(t);
    assert.match((await box.run(["messages", "send", "0", "a", "--help=true"])).stdout, /Usage/);
    assert.deepEqual(JSON.parse((await box.run(["sends", "list", "--json=true"])).stdout).items, []);
  });
});

test("P2 --mark-read is refused before connecting, and journalled", async (t) => {
  const box = await sandbox(t, { settings: { readOnly: true } });
  await box.fails(5, ["messages", "list", "0", "--mark-read"]);
  assert.deepEqual(box.max.logins, []);
  assert.equal((await box.call("sends.list")).items[0].outcome, "refused");
});

describe("P10 P11 an agent's command line", () => {
  test("cannot lift the file rule", async (t) => {
    const box = await sandbox(t);
    box.write(".ssh/key", "secret");
    await box.fails(5, ["messages", "send", "0", "--text-file", ".ssh/key", "--allow-any-file"], AS_AGENT);
    assert.deepEqual(box.max.writes, []);
  });

  test("saves nothing among settings or keys", async (t) => {
    const box = await sandbox(t);
    await box.call("messages.list", { chat: "0" });
    box.write(".ssh/key", "secret");
    symlinkSync(".ssh", join(box.home, "keys"));
    for (const output of ["config/config.json", "keys/new/authorized_keys"]) {
      await box.fails(5, ["store", "export", "0", "--output", output], AS_AGENT);
      assert.ok(!existsSync(join(box.home, output)));
    }
    await box.json(["store", "export", "0", "--output", "new/saved.jsonl"], AS_AGENT);
  });

  test("replaces no guide that the owner has changed, and wipes no locked demo", async (t) => {
    const box = await sandbox(t);
    const path = box.write("skills/max/SKILL.md", "Never write to the boss.");
    await box.fails(5, ["skill", "install", "--folder", "skills", "--force"], AS_AGENT);
    assert.equal(readFileSync(path, "utf8"), "Never write to the boss.");
    await box.fails(5, ["demo", "reset"], { env: { MAX_PROFILE_LOCK: "demo" } });
  });
});

test("a bot's help speaks of nothing that only an account has", async () => {
  for (const entry of (await listedEntries()).filter(({ suite }) => suite.kind === "bot")) {
    const remark = entry.action?.effect === "write" ? writeRemark(entry.action) : "";
    const help = [entry.declared.summary, remark, ...typedFields(entry).flatMap(fieldRow)].join("\n");
    assert.doesNotMatch(help, /Saved messages|hidden chat|transcribe|polls|unnamed/, entry.words.join(" "));
  }
});

test("a hint stays in its profile, unless it names one", () => {
  const hint = addressedTo("work", "`max inbox`, `max work inbox`, `max demo` or `max demo bot me`");
  assert.equal(hint, "`max work inbox`, `max work inbox`, `max demo` or `max demo bot me`");
});
