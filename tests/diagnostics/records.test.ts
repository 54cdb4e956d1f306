import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, it } from "node:test";
import { keepRun, readRuns } from "../../cli/diagnostics/runs.ts";
import { DAY } from "../../core/text/time.ts";
import { addDialog, addGroup, addMessage, addPerson, emptyWorld } from "../../demo/account/mod.ts";
import { sandbox } from "../support/sandbox.ts";

describe("records of runs", () => {
  it("keeps a failed run always, and another only when asked", async (t) => {
    const box = await sandbox(t);
    await box.json(["account", "show"]);
    await box.fails(6, ["chats", "show", "Нет такого чата"]);
    await box.json(["chats", "list", "--limit", "2", "--record"]);
    const { items } = await box.json(["runs", "list"]);
    assert.deepEqual(items.map(({ command, exit }: { command: string; exit: number }) => [command, exit]), [
      ["chats list", 0],
      ["chats show", 6],
    ]);
    const { stdout } = await box.run(["runs", "show", items[1].id]);
    assert.match(stdout, /not_found \(exit 6\)[^]*request opcode=19/);

    box.configure({ record: true });
    await box.json(["account", "show"]);
    assert.equal(readRuns(box.profile())[0]?.command, "account show");
    assert.deepEqual(readRuns(box.profile("work")), []);
  });

  it("records a run that failed on its settings, and reports the failure when no record can be written", async (t) => {
    const box = await sandbox(t);
    box.write("config/config.json", "{");
    await box.fails(3, ["chats", "list"]);
    assert.equal(readRuns(box.profile("work"))[0]?.error?.code, "configuration_error");
    const { message } = await box.fails(3, ["chats", "list"], { env: { MAX_STATE_DIR: box.write("a-file", "") } });
    assert.match(message, /settings/);
  });

  it("drops a profile's own records after keepRunsForDays", async (t) => {
    const box = await sandbox(t);
    const outcome = { command: "inbox", given: [], ms: 1, exit: 0, trace: [] };
    keepRun(box.profile(), 30, Date.now() - 8 * DAY, outcome);
    keepRun(box.profile("work"), 30, Date.now() - 9 * DAY, outcome);
    const id = keepRun(box.profile(), 7, Date.now(), outcome);
    assert.deepEqual(readRuns(box.profile()).map((run) => run.id), [id]);
    assert.equal(readRuns(box.profile("work")).length, 1);
    assert.equal(keepRun(box.profile(), 0, Date.now(), outcome), undefined);
    assert.deepEqual(readRuns(box.profile()), []);
  });
});

describe("P18 traces, records and reports", () => {
  it("hold no planted text, name, title, phone, token or id, nor their hashes, and are private", async (t) => {
    const planted = {
      text: "zebratext",
      sent: "zebrasent",
      name: "Zebraname",
      title: "Zebratitle",
      phone: "79161234598",
      token: "An_zebratoken",
      typed: "zebratyped",
    };
    const world = emptyWorld({ name: planted.name, token: planted.token });
    const person = addPerson(world, planted.name, { phone: Number(planted.phone) });
    const group = addGroup(world, planted.title, [person.id]);
    addDialog(world, person.id);
    const message = addMessage(world, group, { sender: person.id, text: planted.text });
    const box = await sandbox(t, { world });
    const umask = process.umask(0);
    t.after(() => void process.umask(umask));

    let traces = "";
    async function run(exit: number, ...words: string[]): Promise<void> {
      const { status, stderr } = await box.run(["zebraprofile", ...words, "--trace", "--record", "--json"]);
      assert.equal(status, exit, stderr);
      traces += stderr.split("\n").filter((said) => said.startsWith(`{"trace"`)).join("\n");
    }
    await run(0, "messages", "list", planted.title);
    await run(0, "messages", "send", group.id, planted.sent);
    await run(6, "chats", "show", planted.typed);
    const echo = Object.values(planted).join(" ");
    box.max.intercept(64, (call) => call.refuse("chat.denied", { message: echo, localizedMessage: echo }));
    await run(11, "messages", "send", group.id, planted.sent);
    box.max.intercept(32, () => ({ contacts: [{ id: 1, [planted.name]: planted.text, [planted.phone]: echo }] }));
    await run(0, "doctor", "report", "create", "--online", "--output", "out/report.json");

    const reportPath = join(box.home, "out", "report.json");
    const report = readFileSync(reportPath, "utf8");
    const records = box.files().filter((path) => dirname(path).endsWith("runs"));
    assert.equal(records.length, 5);
    assert.match(traces, /"opcode":64.*chat\.denied/);
    const everything = [traces, report, ...records.map((path) => readFileSync(path, "utf8"))].join();
    for (const marker of [...Object.values(planted), world.me, person.id, group.id.slice(1), message.id]) {
      const hashes = ["md5", "sha1", "sha256"].map((hash) =>
        createHash(hash).update(marker).digest("hex").slice(0, 12)
      );
      for (const form of [marker, ...hashes]) assert.ok(!everything.includes(form), `${marker} leaked`);
    }

    assert.ok(!report.includes(box.home) && !report.includes("zebraprofile"));
    const { writes, findings } = JSON.parse(report);
    assert.deepEqual(writes.map(({ chat, message }: Record<string, string>) => [chat, message]), [
      ["chat-1", undefined],
      ["chat-1", "message-1"],
    ]);
    assert.ok(findings.find(({ check }: { check: string }) => check === "people").facts.shape["contacts[].*"]);
    for (const path of [reportPath, ...records]) {
      assert.deepEqual([statSync(path).mode & 0o777, statSync(dirname(path)).mode & 0o777], [0o600, 0o700]);
    }
  });
});
