import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import { describe, it } from "node:test";
import type { Finding } from "../../cli/diagnostics/finding.ts";
import { differences, shapeOf } from "../../cli/diagnostics/shape.ts";
import { type RunOptions, type Sandbox, sandbox, until } from "../support/sandbox.ts";

async function doctor(box: Sandbox, exit: number, flags: string[] = [], options?: RunOptions) {
  const { status, stdout, stderr } = await box.run(["doctor", "--json", ...flags], options);
  assert.equal(status, exit, stdout + stderr);
  const findings: Finding[] = JSON.parse(stdout).items;
  for (const { check, status, fix } of findings) {
    assert.ok(fix || ["ok", "skipped"].includes(status), `${check} has a fix`);
  }
  return (check: string) => findings.find((one) => one.check === check) ?? assert.fail(`No finding on ${check}.`);
}

describe("max doctor", () => {
  it("tells a newcomer how to log in, and makes no file and no request", async (t) => {
    const box = await sandbox(t, { token: "none" });
    const finding = await doctor(box, 0);
    assert.match(finding("token").fix!, /max session start/);
    assert.match(finding("boundary").detail, /One OS account.*max gate/);
    assert.deepEqual([existsSync(box.env.MAX_STATE_DIR!), box.max.opcodes()], [false, []]);
  });

  it("names a token in a file and an old cache, which it leaves alone, and its chmod mends open files", async (t) => {
    const box = await sandbox(t, { token: "stored" });
    await box.call("chats.list");
    const oldCache = box.write("cache/default.db", "not a database");
    chmodSync(box.data.archivePath(), 0o644);
    const finding = await doctor(box, 3);
    assert.match(finding("token").detail, /credentials\.json, not in the keychain/);
    assert.ok(finding("old cache").detail.includes(oldCache));
    assert.equal(readFileSync(oldCache, "utf8"), "not a database");
    assert.ok(finding("file modes").detail.includes(box.data.archivePath()));
    execSync(finding("file modes").fix!);
    assert.match((await doctor(box, 0))("archive").detail, /^\d+ messages/);
  });

  it("reports broken settings, a failing keychain and a damaged archive in one run", async (t) => {
    const box = await sandbox(t, { token: "none" });
    box.data.rememberAccount("1");
    box.write(relative(box.home, box.data.archivePath()), "x".repeat(8192));
    box.keychain.setMode("broken");
    box.write("config/config.json", `{"defaults": {"readonly": true}}`);
    const finding = await doctor(box, 3);
    assert.match(finding("settings").detail, /readonly.*readOnly/);
    assert.match(finding("token").detail, /keychain/);
    assert.match(finding("archive").fix!, /move the file aside/);
  });

  it("says when a gate is in force, and when one user is on both of its sides", async (t) => {
    const box = await sandbox(t);
    const MAX_GATE = `${box.home}/gate.sock`;
    box.spawn(["gate", "--socket", MAX_GATE]);
    await until(() => existsSync(MAX_GATE));
    const finding = await doctor(box, 0, [], { env: { MAX_GATE, MAX_TOKEN: undefined } });
    assert.deepEqual(finding("boundary").facts, { boundary: "gate", sameUser: true });
  });
});

describe("max doctor --online", () => {
  it("makes only reads, on the profile's one connection", async (t) => {
    const box = await sandbox(t, { token: "stored" });
    await box.json(["account", "show"]);
    let mostOnline = 0;
    box.max.intercept(96, () => void (mostOnline = box.max.online()));
    const finding = await doctor(box, 0, ["--online"]);
    for (const check of ["login", "chat list", "history", "members", "sessions"]) {
      assert.equal(finding(check).status, "ok");
    }
    assert.deepEqual([box.max.writes, mostOnline], [[], 1]);
  });

  it("names each answer whose shape has changed, and stops asking at a rate limit", async (t) => {
    const box = await sandbox(t);
    box.max.intercept(48, () => ({ conversations: [] }));
    box.max.intercept(32, () => ({ contacts: [{ id: 1, fullName: "Анна" }] }));
    box.max.intercept(272, (call) => call.refuse("too.many.requests"));
    const finding = await doctor(box, 13, ["--online"]);
    assert.match(finding("one chat").detail, /`chats` is missing/);
    assert.equal(finding("history").status, "ok");
    assert.equal(finding("people").detail, "contacts[].names is missing.");
    assert.equal(finding("sessions").status, "skipped");
    assert.ok(!box.max.opcodes().includes(96));
  });

  it("describes an answer by types alone, and sees a retyped field", () => {
    const shape = shapeOf({
      chats: [{ id: 1n, title: 7, marks: { 20000002: 5, "Анна": 6 } }, { id: "2", title: null }],
    });
    assert.deepEqual(Object.keys(shape).at(-1), "chats[].marks.*");
    const expected = { "chats[].id": "number|string", "chats[].title": "string?", "chats[].link": "string?" };
    assert.deepEqual(differences(shape, expected), ["chats[].title is a number, not a string"]);
    assert.deepEqual(differences(shapeOf({ chats: [] }), expected), []);
  });
});
