import assert from "node:assert/strict";
import { existsSync, readFileSync, statSync } from "node:fs";
import { describe, it } from "node:test";
import { startStandIn } from "../../demo/account/mod.ts";
import { finished, type Sandbox, sandbox, until } from "../support/sandbox.ts";
import { readPageQr, readTerminalQr } from "./read-qr.ts";

const START = ["session", "start"];
const NOBODY = { token: "none", readings: { qrPollingMs: 20 } } as const;

const storedToken = (box: Sandbox) => box.keychain.items()[box.profile().secretEntry];
const filesWith = (box: Sandbox, text: string) => box.files().filter((path) => readFileSync(path).includes(text));

/** A running command, and what it has said on stderr so far. */
function begin(box: Sandbox, words: string[], env = {}) {
  const child = box.spawn(words, env);
  const ended = finished(child);
  let said = "";
  child.stderr.on("data", (text) => said += text);
  return { child, ended, said: () => said };
}

describe("P14 session start and session end", () => {
  it("keeps the token in the keychain alone, masks the phone and gives the terms once", async (t) => {
    const box = await sandbox(t, NOBODY);
    const first = await box.run([...START, "token", "--quiet"], { stdin: `${box.max.token}\n` });
    assert.match(first.stdout, /^Logged in as .+ \(\+7\*+\d\d\)\. The token is in the keychain/);
    assert.match(first.stderr, /^MAX's terms .*2026-09-09.*4\.3\.7.*restricted[^\n]*\n$/);
    assert.deepEqual(box.max.opcodes(), [6, 19]);
    assert.equal(storedToken(box), box.max.token);
    assert.equal(filesWith(box, box.max.token).length, 1, "only the fake keychain's item holds it");

    const copiedFromPage = `\ufeff'{"viewerId":1,"token":"${box.max.token}"}'\r\n`;
    const second = await box.run([...START, "--json"], { stdin: copiedFromPage });
    assert.deepEqual([JSON.parse(second.stdout).tokenStore, second.stderr], ["keychain", ""]);
    assert.equal(new Set(box.max.logins.map(({ deviceId }) => deviceId)).size, 1);
  });

  it("keeps the working token when the new one is refused, empty, malformed or an argument", async (t) => {
    const box = await sandbox(t, NOBODY);
    await box.json(START, { stdin: box.max.token });
    assert.match((await box.fails(4, START, { stdin: "mistyped" })).message, /not saved/);
    await box.fails(2, START, { stdin: "two words" });
    await box.fails(2, START);
    assert.doesNotMatch(JSON.stringify(await box.fails(2, [...START, "An_secret"])), /An_secret/);
    assert.equal(storedToken(box), box.max.token);
    assert.deepEqual(box.max.opcodes(), [6, 19, 6, 19]);
    await box.call("account.show");
  });

  it("saves a rotated token, at login and later, in the store that was chosen", async (t) => {
    const box = await sandbox(t, NOBODY);
    const { credentialsPath, secretEntry } = box.profile();
    const inFile = () => JSON.parse(readFileSync(credentialsPath, "utf8")).tokens[secretEntry];
    const rotated = box.max.rotateToken();
    const { stderr } = await box.run([...START, "--token-store", "file"], { stdin: box.max.token });
    assert.equal(stderr.split("\n").filter((said) => said.includes(credentialsPath)).length, 1);
    assert.deepEqual([inFile(), statSync(credentialsPath).mode & 0o777], [rotated, 0o600]);

    const again = box.max.rotateToken();
    await box.call("account.show");
    assert.deepEqual([inFile(), box.keychain.items()], [again, {}]);
  });

  it("blames a hanging keychain, and neither logs in nor uses the file", async (t) => {
    const box = await sandbox(t, NOBODY);
    box.keychain.setMode("hanging");
    const errors = await Promise.all([[...START, "qr"], ["chats", "list"]].map((words) => box.fails(3, words)));
    for (const error of errors) assert.match(error.message, /keyring.*unreachable/);
    assert.doesNotMatch(JSON.stringify(errors), /log in|session start/i);
    assert.deepEqual([box.max.opcodes(), existsSync(box.profile().credentialsPath)], [[], false]);
  });

  it("ends a session: stops the server, tells MAX nothing, keeps the archive and says how to revoke", async (t) => {
    const box = await sandbox(t, { token: "stored" });
    const chats = await box.json(["chats", "list"]);
    assert.equal(box.max.online(), 1);
    const { status, stderr } = await box.run(["session", "end"]);
    assert.equal(status, 0);
    assert.match(stderr, /To revoke it/);
    await until(() => box.max.online() === 0);
    assert.ok(!box.max.opcodes().includes(20));
    assert.deepEqual(filesWith(box, box.max.token), []);
    await assert.rejects(box.call("chats.list"), { code: "authentication_error" });
    assert.deepEqual(JSON.parse(JSON.stringify(await box.call("chats.list", {}, { offline: true }))), chats);
  });

  it("makes no login of any kind during the pause after a refusal", async (t) => {
    const box = await sandbox(t, NOBODY);
    box.max.intercept(288, (call) => call.refuse("error.limit.violate"));
    const { retryAt } = await box.fails(8, [...START, "qr"]);
    for (const method of ["token", "sms"]) {
      const env = { MAX_BROWSER: "/nonexistent" };
      assert.equal((await box.fails(8, [...START, method], { stdin: box.max.token, env })).retryAt, retryAt);
    }
    assert.deepEqual(box.max.opcodes(), [6, 288]);
  });
});

describe("P15 a token from the environment", () => {
  it("is never saved, and the keychain is never asked, not even when MAX rotates it", async (t) => {
    const box = await sandbox(t);
    box.keychain.setMode("hanging");
    const rotated = box.max.rotateToken();
    const { status, stderr } = await box.run(["account", "show"]);
    assert.equal(status, 0);
    assert.equal(stderr.split("\n").filter((said) => said.includes("MAX_TOKEN")).length, 1);
    await box.json(["doctor"]);
    assert.deepEqual(box.keychain.calls(), []);

    box.keychain.setMode("working");
    assert.match((await box.fails(2, [...START, "token"])).message, /never saved/);
    assert.deepEqual([...filesWith(box, box.max.token), ...filesWith(box, rotated)], []);
  });
});

describe("P16 a stored token", () => {
  it("goes to no other endpoint, and serves no moved folder", async (t) => {
    const box = await sandbox(t, NOBODY);
    const other = await startStandIn();
    t.after(() => other.close());
    await box.json(START, { stdin: box.max.token });
    const moves = [{ MAX_ENDPOINT: other.url }, { MAX_CONFIG_DIR: `${box.home}/c` }, {
      MAX_STATE_DIR: `${box.home}/s`,
    }];
    for (const env of moves) await box.fails(4, ["account", "show", "--no-serve"], { env });
    assert.deepEqual([other.opcodes(), box.max.logins.length], [[], 1]);
  });
});

describe("P24 session start qr", () => {
  it("draws a code that scans, takes the cloud password, and neither prints nor saves link or password", async (t) => {
    const box = await sandbox(t, NOBODY);
    box.max.world.password = { text: " мой пароль ", hint: "кот" };
    const { child, ended, said } = begin(box, [...START, "qr", "--trace", "--record"]);
    await until(() => box.max.opcodes().includes(289) && readTerminalQr(said()));
    const link = readTerminalQr(said())!;
    box.max.scanQr(link);
    child.stdin.write("wrong\n мой пароль \n");
    const { status, stdout, stderr } = await ended;
    assert.equal(status, 0, stderr);
    assert.deepEqual(box.max.opcodes().filter((opcode) => opcode !== 289), [6, 288, 291, 115, 115, 6, 19]);
    assert.equal(storedToken(box), box.max.token);
    for (const secret of [link.slice(-36), "мой пароль"]) {
      assert.deepEqual([(stdout + stderr).includes(secret), filesWith(box, secret)], [false, []]);
    }
  });

  it("serves the code in a narrow terminal, and keeps a new token that MAX could not confirm", async (t) => {
    const box = await sandbox(t, NOBODY);
    box.max.intercept(19, (call) => call.drop(), { times: 1 });
    const { ended, said } = begin(box, [...START, "qr"], { COLUMNS: "30" });
    await until(() => /http:\S+\n/.test(said()));
    const url = /http:\S+/.exec(said())![0];
    box.max.scanQr(readPageQr(await (await fetch(url)).text()) ?? assert.fail("The page shows no code."));
    assert.match((await ended).stderr, /The token was saved/);
    await assert.rejects(fetch(url));
    await box.call("account.show");
  });
});
