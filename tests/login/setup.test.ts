import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { lstatSync, readFileSync, symlinkSync } from "node:fs";
import { describe, it } from "node:test";
import { connectClient } from "../../cli/session/connect-client.ts";
import { clientEntries, type McpClient } from "../../mcp/client-entries.ts";
import { finished, MAX_COMMAND, sandbox, until } from "../support/sandbox.ts";

const [ENTER, DOWN] = ["\r", "\x1b[B"];

describe("max setup", () => {
  it("takes a newcomer at a terminal to a connected agent", { skip: process.platform !== "linux" }, async (t) => {
    const box = await sandbox(t, { token: "none", settings: { serve: false } });
    const path = box.write(".cursor/mcp.json", JSON.stringify({ mcpServers: { other: { command: "kept" } } }));
    const command = `stty cols 100 rows 40; ${MAX_COMMAND.map((word) => `'${word}'`).join(" ")} setup`;
    const terminal = spawn("script", ["-qec", command, "/dev/null"], { env: { ...box.env, NO_COLOR: "1" } });
    t.after(() => void terminal.kill());
    const ended = finished(terminal);
    let screen = "";
    terminal.stdout.on("data", (text) => screen += text);
    const dialogue = {
      "Go on with your own account?": ENTER,
      "How do you want to log in?": DOWN.repeat(3) + ENTER,
      "Paste the token": box.max.token + ENTER,
      "Which AI agent": DOWN.repeat(2) + ENTER,
      "What may it do?": DOWN + ENTER,
      "Add max to": ENTER,
    };
    for (const [question, keys] of Object.entries(dialogue)) {
      await until(() => screen.includes(question), question);
      terminal.stdin.write(keys);
    }
    assert.equal((await ended).status, 0, screen);
    assert.equal(screen.split("4.3.7").length, 2);
    assert.ok(!screen.includes(box.max.token.slice(0, 20)));
    const { other, max } = JSON.parse(readFileSync(path, "utf8")).mcpServers;
    assert.deepEqual([other.command, max.env.MAX_PROFILE_LOCK], ["kept", "default"]);
    assert.deepEqual(max.args.slice(-3), ["mcp", "--allow-send", "--confirm-send"]);
    assert.deepEqual(box.max.writes, []);
  });

  it("asks nothing without a terminal, and logs in only when it has to", async (t) => {
    const box = await sandbox(t, { token: "none", settings: { serve: false } });
    const { account, clients } = await box.json(["setup"], { stdin: box.max.token });
    assert.deepEqual([account.id, clients.length], [box.max.world.me, 4]);
    const { status, stdout } = await box.run(["setup"]);
    assert.equal(status, 0);
    assert.match(stdout, /MAX_PROFILE_LOCK/);
  });

  it("adds to a client's settings, and never replaces an entry or a file that it cannot read", async (t) => {
    const box = await sandbox(t);
    const connect = (client: McpClient) => connectClient(clientEntries(box.profile(), {}, client)[0]!, box.env);
    const toml = box.write("dotfiles/codex.toml", `model = "x"\n[mcp_servers.max-bot]\ncommand = "y"`);
    const link = box.write(".codex/keep", "").replace(/keep$/, "config.toml");
    symlinkSync(toml, link);
    assert.deepEqual([connect("codex"), connect("codex"), lstatSync(link).isSymbolicLink()], [true, false, true]);
    assert.match(readFileSync(toml, "utf8"), /^model = "x"\n[^]*"y"\n\[mcp_servers\.max\]\n/);

    assert.deepEqual([connect("claude-desktop"), connect("claude-desktop")], [true, false]);
    for (const content of ["{ // mine\n}", "[1]"]) {
      const path = box.write(".cursor/mcp.json", content);
      assert.deepEqual([connect("cursor"), readFileSync(path, "utf8")], [false, content]);
    }
  });
});
