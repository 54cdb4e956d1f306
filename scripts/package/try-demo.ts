import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { Profile } from "../../core/profile/profile.ts";
import { installTinyModels, TINY_TRANSCRIPT } from "../../tests/speech/tiny-model.ts";

/** Uses an installed `max` in throwaway folders: the tour, the server, the speech engine and MCP. */
export async function tryDemo(command: string, ...first: string[]): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), "max-"));
  const inherited = Object.entries(process.env).filter(([name]) => !/^(MAX_|AI_AGENT$|CLAUDECODE$)/.test(name));
  const env = { ...Object.fromEntries(inherited), MAX_CONFIG_DIR: home, MAX_STATE_DIR: home, MAX_CACHE_DIR: home };
  const demo = async (...words: string[]) =>
    (await promisify(execFile)(command, [...first, "demo", ...words], { env, cwd: tmpdir(), timeout: 120_000 })).stdout;
  const client = new Client({ name: "package-check", version: "1" });
  try {
    assert.match(await demo(), /[а-я]/);
    installTinyModels(new Profile({ env }));
    assert.ok((await demo("messages", "list", "Ольга", "--all", "--transcribe")).includes(TINY_TRANSCRIPT));
    await client.connect(new StdioClientTransport({ command, args: [...first, "demo", "mcp"], env }));
    const chats = await client.callTool({ name: "chats_list", arguments: {} });
    assert.match(JSON.stringify(chats.content), /Ольга/);
  } finally {
    await client.close();
    await demo("server", "stop");
    rmSync(home, { recursive: true, maxRetries: 10 });
  }
}
