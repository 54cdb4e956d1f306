import { SWITCH_FIELDS } from "../../core/policy/switches.ts";
import { type Area, command } from "../command.ts";

export const MCP_CONFIG_INPUT = {
  client: {
    kind: "choice",
    positional: true,
    choices: ["claude-code", "claude-desktop", "cursor", "codex"],
    about: "The client; all four unless given",
  },
  ...SWITCH_FIELDS,
} as const;

export const SKILL_INSTALL_INPUT = {
  folder: { kind: "text", about: "The agent's folder of skills; else Claude Code's and Codex's" },
  force: { kind: "flag", about: "Replace a guide that was changed or is from another version" },
} as const;

export const MCP_COMMANDS = [
  command({
    name: "mcp",
    summary: "Serve an AI agent over MCP on stdio; it only reads unless a flag allows more",
    examples: ["mcp", "mcp --allow-send --confirm-send"],
    input: SWITCH_FIELDS,
    openToAgents: true,
    load: async () => (await import("../commands/mcp.ts")).runMcp,
  }),
  command({
    name: "mcp.config",
    summary: "Print the entry that connects an MCP client, locked to this profile",
    examples: ["mcp config", "mcp config claude-code --allow-send --confirm-send"],
    input: MCP_CONFIG_INPUT,
    load: async () => (await import("../commands/mcp-config.ts")).showMcpConfig,
  }),
];

export const AGENTS_AREA: Area = {
  commands: [
    ...MCP_COMMANDS,
    command({
      name: "skill.show",
      summary: "Print the guide for agents that have a shell",
      examples: ["skill show"],
      input: {},
      openToAgents: true,
      load: async () => (await import("../commands/skill.ts")).showSkill,
    }),
    command({
      name: "skill.install",
      summary: "Install that guide as a skill",
      examples: ["skill install", "skill install --folder .claude/skills"],
      input: SKILL_INSTALL_INPUT,
      openToAgents: true,
      load: async () => (await import("../commands/skill.ts")).installSkill,
    }),
  ],
};
