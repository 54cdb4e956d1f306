import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import {
  chmodSync,
  chownSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, it, type TestContext } from "node:test";
import { ChatList } from "../../core/policy/chat-lists.ts";
import type { Switches } from "../../core/policy/switches.ts";
import { Profile } from "../../core/profile/profile.ts";
import { openGate } from "../../core/serve/gate.ts";
import { openClient } from "../../core/serve/open.ts";
import { DEMO } from "../../demo/account/mod.ts";
import { finished, type Json, MAX_COMMAND, ROOT, type Sandbox, sandbox, until } from "../support/sandbox.ts";
import { RawClient, served } from "./rig.ts";

const SEND = { chat: "0", text: "привет" };
const onWindows = process.platform === "win32" && "the gate needs Unix sockets";

async function gateOf(t: TestContext, box: Sandbox, switches: Switches = {}): Promise<string> {
  const gate = await openGate(box.profile(), { socket: join(box.home, "gate.sock"), switches, serve: false });
  t.after(() => gate.close());
  return gate.path;
}

const setUps = {
  "relaying to the server": async (t: TestContext) => (await served(t)).box,
  "holding the connection itself": (t: TestContext) => sandbox(t),
};

for (const [how, setUp] of Object.entries(setUps)) {
  describe(`P13 a gate ${how}`, { skip: onWindows }, () => {
    it("is read-only and an agent's view, whatever the caller says of itself", async (t) => {
      const box = await setUp(t);
      new ChatList(box.data.facts, "hidden").add([DEMO.chats.mother]);
      const raw = await RawClient.open(await gateOf(t, box));
      await raw.ask("hello", {
        role: "owner",
        actions: ["messages.send", "chats.list", "messages.list", "store.export"],
      });
      assert.equal((await raw.ask("messages.send", SEND)).error.code, 5);
      assert.notEqual((await raw.ask("store.export", { all: true })).error, undefined);
      assert.ok(
        (await raw.ask("chats.list", { all: true })).result.items.every(({ id }: Json) => id !== DEMO.chats.mother),
      );
      const { items } = (await raw.ask("messages.list", { chat: DEMO.chats.codes })).result;
      assert.doesNotMatch(items.map(({ text }: Json) => text).join(), /482913/);
      assert.deepEqual(box.max.writes, []);
    });

    it("opens what its flags name, with files, and no deletion for everyone", async (t) => {
      const box = await setUp(t);
      const env = { HOME: "/nowhere", MAX_GATE: await gateOf(t, box, { allowSend: true, allowDelete: true }) };
      const { call } = openClient(new Profile({ env }), { role: "owner" });
      async function* stream() {
        yield Buffer.from("abc");
      }
      const { message }: Json = await call("messages.send", { chat: "0", file: [{ name: "a.txt", size: 3, stream }] });
      assert.equal(message.attachments[0].size, 3);
      const deletion = { chat: "0", messages: [message.id], allowDangerous: true };
      await assert.rejects(call("messages.delete", { ...deletion, forEveryone: true }), { code: "permission_error" });
      await assert.rejects(call("chats.mark-read", { chat: "0" }), { code: "permission_error" });
      await call("messages.delete", deletion);
      const other = openClient(new Profile({ name: "work", env }), { role: "owner" });
      await assert.rejects(other.call("chats.list", {}), { code: "permission_error" });
    });
  });
}

describe("a gate's socket", { skip: onWindows }, () => {
  it("takes the place of no file and of no running gate", async (t) => {
    const box = await sandbox(t);
    for (const socket of [box.write("notes.txt", "мои заметки"), await gateOf(t, box)]) {
      await assert.rejects(openGate(box.profile(), { socket, switches: {} }), { code: "validation_error" });
    }
    assert.equal(readFileSync(join(box.home, "notes.txt"), "utf8"), "мои заметки");
  });
});

describe("P13 the gate holds against a shell", {
  skip: process.getuid?.() !== 0 && "only root can act as a second user",
}, () => {
  const AGENT = { uid: 54321, gid: 54321 };
  const STRANGER = { uid: 54322, gid: 54322 };

  it("of another user, who reads and asks through it and gets nothing else", async (t) => {
    const box = await sandbox(t, { token: "stored" });
    // The checkout and its runtime may lie where only root can go.
    const shared = mkdtempSync(join(tmpdir(), "max-gate-"));
    t.after(() => rmSync(shared, { recursive: true }));
    const [runtime, home, socket] = ["runtime", "home", "gate.sock"].map((name) => join(shared, name)) as [
      string,
      string,
      string,
    ];
    cpSync(join(ROOT, "dist"), join(shared, "dist"), { recursive: true, filter: (path) => !path.endsWith(".wasm") });
    cpSync(MAX_COMMAND[0]!, runtime, { dereference: true });
    mkdirSync(home);
    chownSync(home, AGENT.uid, AGENT.gid);
    writeFileSync(join(home, "answer.txt"), "ответ");
    await finished(spawn("chmod", ["-R", "a+rX", shared]));
    // Only the modes that max itself sets stand between the agent and the owner's files.
    chmodSync(box.home, 0o755);

    const gate = box.run(["gate", "--socket", socket, "--group", String(AGENT.gid), "--allow-send", "--confirm-send"]);
    await until(() => statSync(socket, { throwIfNoEntry: false })?.mode === 0o140660);
    const as = (user: typeof AGENT, program: string, args: string[], env = {}) => {
      const child = spawn(program, args, {
        ...user,
        cwd: home,
        env: { PATH: "/usr/bin:/bin", HOME: home, MAX_GATE: socket, ...env },
      });
      child.stdin.end();
      return finished(child);
    };
    const max = (words: string[], env = {}, user = AGENT) =>
      as(user, runtime, [...MAX_COMMAND.slice(1, -1), join(shared, "dist", "max.cjs"), "--json", ...words], env);

    assert.equal(JSON.parse((await max(["chats", "list"])).stdout).items.length > 0, true);
    assert.equal((await max(["chats", "list"], {}, STRANGER)).status, 5);
    const secrets = [box.profile().credentialsPath, box.data.archivePath(), box.data.statePath];
    for (const path of secrets) assert.notEqual((await as(AGENT, "cat", [path])).status, 0);
    assert.notEqual((await max(["messages", "send", "0", "--file", secrets[0]!, "--allow-any-file"])).status, 0);

    const send = ["messages", "send", "0", "--file", "answer.txt"];
    const { approvalId } = JSON.parse((await max(send)).stderr.trim().split("\n").at(-1)!).error;
    const { MAX_CONFIG_DIR, MAX_STATE_DIR, MAX_ENDPOINT } = box.env;
    const asOwner = { MAX_GATE: "", MAX_CONFIG_DIR, MAX_STATE_DIR, MAX_ENDPOINT };
    for (const words of [["approvals", "approve", approvalId], ["config", "set", "sendsPerHour", "999"]]) {
      for (const env of [{}, asOwner]) assert.notEqual((await max(words, env)).status, 0);
    }
    assert.equal((await max(send)).status, 7);
    assert.deepEqual(box.max.writes, []);

    await box.json(["approvals", "approve", approvalId]);
    assert.equal((await max(send)).status, 0);
    assert.equal(box.max.opcodes().filter((opcode) => opcode === 64).length, 1);
    assert.equal(await Promise.race([gate, "still open"]), "still open");
  });
});
