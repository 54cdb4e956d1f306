import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { describe, it } from "node:test";
import { Approvals } from "../../core/policy/approvals.ts";
import { DEMO } from "../../demo/account/mod.ts";
import { finished, type Json, sandbox, until } from "../support/sandbox.ts";
import { agent, GENERATIONS, YES } from "./agent.ts";

describe("max mcp as a process", () => {
  for (const generation of GENERATIONS) {
    it(`searches the demo and sends after a yes, protocol ${generation}`, async (t) => {
      const words = ["demo", "mcp", "--allow-send", "--confirm-send"];
      const writer = await agent(t, await sandbox(t), { generation, words, onForm: () => YES });
      assert.match(await writer.read("messages_search", { query: "гарантия" }), /два года/);
      await writer.read("messages_send", { chat: "0", text: "из агента" });
      assert.match(await writer.read("messages_list", { chat: "0" }), /me: "из агента"/);
      await writer.close();
    });
  }

  it("keeps stdout to JSON-RPC through a trace and a reconnect, and leaves when stdin ends", async (t) => {
    const box = await sandbox(t);
    const child = box.spawn(["mcp", "--trace"], { FORCE_COLOR: "1" });
    const ran = finished(child);
    const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
    async function ask(method: string, params: object): Promise<Json> {
      child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: crypto.randomUUID(), method, params })}\n`);
      return JSON.parse((await answers.next()).value).result;
    }
    await ask("initialize", {
      protocolVersion: "2024-11-05",
      capabilities: {},
      clientInfo: { name: "t", version: "1" },
    });
    box.max.intercept(49, (call) => call.drop(), { times: 1 });
    await ask("tools/call", { name: "inbox" });
    assert.equal((await ask("tools/call", { name: "inbox" })).isError, undefined);
    child.stdin.end();
    const { status, stdout, stderr } = await ran;
    assert.deepEqual([status, box.max.logins.length], [0, 2]);
    assert.deepEqual(stdout.trim().split("\n").map((line) => JSON.parse(line).jsonrpc), ["2.0", "2.0", "2.0"]);
    assert.match(stderr, /opcode/);
  });

  it("shakes hands and searches the archive while MAX never answers the login", async (t) => {
    const box = await sandbox(t);
    await box.json(["messages", "list", DEMO.chats.ivan]);
    box.max.intercept(19, (call) => call.silence());
    const reader = await agent(t, box, { generation: GENERATIONS[0], words: ["mcp"] });
    const stuck = reader.read("inbox").catch(() => "abandoned");
    assert.ok((await reader.tools()).includes("messages_search"));
    assert.match(await reader.read("messages_search", { query: "гарантия" }), /два года/);
    await reader.close();
    assert.equal(await stuck, "abandoned");
  });
});

describe("P13 max mcp behind the gate", { skip: process.platform === "win32" && "the gate needs Unix sockets" }, () => {
  it("offers only what both sides open, and a form cannot stand in for the owner", async (t) => {
    const box = await sandbox(t);
    const socket = join(box.home, "gate.sock");
    box.spawn(["gate", "--socket", socket, "--allow-send", "--allow-delete", "--confirm-send"]);
    await until(() => existsSync(socket), "the gate");
    const far = join(box.home, "far");
    const env = { MAX_GATE: socket, MAX_TOKEN: "", MAX_CONFIG_DIR: far, MAX_STATE_DIR: far };
    const words = ["mcp", "--allow-send", "--allow-mark-read"];
    const writer = await agent(t, box, { generation: GENERATIONS[0], words, env, onForm: () => YES });
    const tools = await writer.tools();
    const listed = ["messages_send", "messages_delete", "chats_mark_read"].map((name) => tools.includes(name));
    assert.deepEqual(listed, [true, false, false]);
    const { approvalId } = await writer.fails("messages_send", { chat: "0", text: "за воротами" });
    assert.deepEqual(box.max.writes, []);
    new Approvals(box.data).answer(approvalId, "approved");
    await writer.read("messages_send", { chat: "0", text: "за воротами" });
    await writer.close();
    assert.deepEqual([box.max.writes.length, existsSync(far)], [1, false]);
  });
});

describe("P10 An agent stays in its profile", () => {
  it("serves no other profile than the locked one", async (t) => {
    const box = await sandbox(t);
    assert.equal((await box.fails(5, ["work", "mcp"], { env: { MAX_PROFILE_LOCK: "home" } })).code, "permission_error");
  });

  it("keeps the profile that it started in", async (t) => {
    const box = await sandbox(t);
    const profiles = { default: { sendsPerHour: 0 } };
    box.write("config/config.json", JSON.stringify({ profiles }));
    const writer = await agent(t, box, { switches: { allowSend: true } });
    box.write("config/config.json", JSON.stringify({ profiles, defaultProfile: "free" }));
    assert.equal((await writer.fails("messages_send", { chat: "0", text: "x" })).code, "rate_limited");
  });

  it("prints entries that lock the profile and hold no token, and they start the server", async (t) => {
    const box = await sandbox(t);
    const { items } = await box.json(["Work", "mcp", "config", "--allow-send"]);
    assert.deepEqual(items.map(({ client }: Json) => client), ["claude-code", "claude-desktop", "cursor", "codex"]);
    for (const { entry } of items) {
      assert.match(entry, /MAX_PROFILE_LOCK\W+work/);
      assert.ok(!entry.includes(box.max.token) && !entry.includes("MAX_TOKEN"));
    }
    const { args, env } = JSON.parse(items[1].entry).mcpServers["max-work"];
    const started = await agent(t, box, { generation: GENERATIONS[0], words: args.slice(args.indexOf("mcp")), env });
    assert.ok((await started.tools()).includes("messages_send"));
    await started.close();
  });

  it("installs a guide that locks the profile, and keeps one that was edited", async (t) => {
    const box = await sandbox(t);
    const guide = ".claude/skills/max-messenger-work/SKILL.md";
    await box.json(["work", "skill", "install"]);
    assert.match(readFileSync(join(box.home, guide), "utf8"), /MAX_PROFILE_LOCK=work max inbox/);
    const path = box.write(guide, "мои правки");
    assert.match((await box.fails(2, ["work", "skill", "install"])).hint, /--force/);
    assert.equal(readFileSync(path, "utf8"), "мои правки");
  });
});
