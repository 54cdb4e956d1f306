/** Adds an entry to an MCP client's own settings, leaving all else in them as it was. */
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { type Environment, withoutTokens } from "../../core/profile/environment.ts";
import { writePrivateFile } from "../../core/profile/private-files.ts";
import { asFields, isFields } from "../../core/protocol/values.ts";
import type { ClientEntry, McpClient } from "../../mcp/client-entries.ts";

/** Undefined for Claude Code, which keeps its settings through a command of its own. */
export function clientSettingsPath(client: McpClient, env: Environment): string | undefined {
  const home = env.HOME ?? homedir();
  if (client === "claude-code") return undefined;
  if (client === "cursor") return join(home, ".cursor", "mcp.json");
  if (client === "codex") return join(env.CODEX_HOME ?? join(home, ".codex"), "config.toml");
  const support = process.platform === "darwin"
    ? join(home, "Library", "Application Support")
    : env.APPDATA ?? join(home, ".config");
  return join(support, "Claude", "claude_desktop_config.json");
}

function merged({ client, name, entry }: ClientEntry, held: string): string | undefined {
  if (client === "codex") {
    // Appending is safe only while nothing else defines this table or closes its parent.
    const isTaken = new RegExp(`mcp_servers\\s*(=|]|\\.["']?${name}["']?\\s*[\\].=])`).test(held);
    return isTaken ? undefined : `${held}${held && "\n"}${entry}\n`;
  }
  const settings = JSON.parse(held.trim() || "{}");
  if (!isFields(settings) || asFields(settings.mcpServers)?.[name]) return undefined;
  const mcpServers = { ...asFields(settings.mcpServers), ...JSON.parse(entry).mcpServers };
  return `${JSON.stringify({ ...settings, mcpServers }, null, 2)}\n`;
}

/** False, with nothing changed, when the client has such an entry already or its settings cannot be edited safely. */
export function connectClient(entry: ClientEntry, env: Environment): boolean {
  const path = clientSettingsPath(entry.client, env);
  if (path === undefined) {
    return spawnSync(entry.entry, { shell: true, stdio: "ignore", env: withoutTokens(env), timeout: 30_000 }).status ===
      0;
  }
  try {
    const text = merged(entry, existsSync(path) ? readFileSync(path, "utf8") : "");
    // Settings kept among dotfiles are a link, which must stay one.
    if (text !== undefined) writePrivateFile(existsSync(path) ? realpathSync(path) : path, text);
    return text !== undefined;
  } catch {
    return false;
  }
}
