/** What to give each MCP client so that it starts `max mcp`, locked to one profile and without a token. */
import { kebabCase } from "../core/input/fields.ts";
import type { Switches } from "../core/policy/switches.ts";
import type { Profile } from "../core/profile/profile.ts";
import { selfCommand } from "../core/runtime.ts";

export type McpClient = "claude-code" | "claude-desktop" | "cursor" | "codex";

export interface Launch {
  name: string;
  command: string;
  args: string[];
  env: Record<string, string>;
}

export interface ClientEntry extends Launch {
  client: McpClient;
  /** What to do with `entry`. */
  where: string;
  entry: string;
}

/** Clients start a server with little of the environment, and these decide which account it finds. */
const CARRIED_VARIABLES = [
  "MAX_CONFIG_DIR",
  "MAX_STATE_DIR",
  "MAX_CACHE_DIR",
  "MAX_ENDPOINT",
  "MAX_BOT_ENDPOINT",
  "XDG_CONFIG_HOME",
  "XDG_DATA_HOME",
  "XDG_CACHE_HOME",
  // The Linux keychain is reached through the bus in this folder.
  "XDG_RUNTIME_DIR",
];

function launchOf({ name, kind, env, folders }: Profile, switches: Switches): Launch {
  const flags = Object.entries(switches).filter(([, on]) => on).map(([flag]) => `--${kebabCase(flag)}`);
  const words = kind === "bot" ? ["bot", "mcp"] : ["mcp"];
  const absolute: typeof env = {
    MAX_CONFIG_DIR: folders.config,
    MAX_STATE_DIR: folders.state,
    MAX_CACHE_DIR: folders.cache,
  };
  const carried = CARRIED_VARIABLES.filter((key) => env[key]).map((key) => [key, absolute[key] ?? env[key]]);
  return {
    name: ["max", name === "default" ? [] : name, kind === "bot" ? kind : []].flat().join("-"),
    ...selfCommand([...words, ...flags]),
    env: { MAX_PROFILE_LOCK: name, ...Object.fromEntries(carried) },
  };
}

function shellWord(word: string): string {
  if (/^[\w./:=@-]+$/.test(word)) return word;
  return process.platform === "win32" ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

function asJson({ name, ...server }: Launch): string {
  return JSON.stringify({ mcpServers: { [name]: server } }, null, 2);
}

function asCommand({ name, command, args, env }: Launch): string {
  const variables = Object.entries(env).flatMap(([key, value]) => ["--env", `${key}=${value}`]);
  return ["claude", "mcp", "add", name, "--scope", "user", ...variables, "--", command, ...args].map(shellWord).join(
    " ",
  );
}

function asToml({ name, command, args, env }: Launch): string {
  const assign = ([key, value]: [string, unknown]) => `${key} = ${JSON.stringify(value)}`;
  return [
    `[mcp_servers.${name}]`,
    ...Object.entries({ command, args }).map(assign),
    `env = { ${Object.entries(env).map(assign).join(", ")} }`,
  ].join("\n");
}

const FORMS: Record<McpClient, [where: string, write: (launch: Launch) => string]> = {
  "claude-code": ["Claude Code: run this command", asCommand],
  "claude-desktop": [
    "Claude Desktop: add this to claude_desktop_config.json (Settings, Developer, Edit Config)",
    asJson,
  ],
  "cursor": ["Cursor: add this to ~/.cursor/mcp.json", asJson],
  "codex": ["Codex: add this to ~/.codex/config.toml", asToml],
};

/** For one client, or for all. */
export function clientEntries(profile: Profile, switches: Switches, only?: McpClient): ClientEntry[] {
  const launch = launchOf(profile, switches);
  return (only ? [only] : Object.keys(FORMS) as McpClient[]).map((client) => {
    const [where, write] = FORMS[client];
    return { client, where, entry: write(launch), ...launch };
  });
}
