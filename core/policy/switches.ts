import type { Action, ToolSwitch } from "../actions/action.ts";
import type { InputOf, Shape } from "../input/fields.ts";
import type { Settings } from "../profile/settings.ts";
import type { Caller } from "./caller.ts";

/** The flags by which the owner opens writes to an agent, for MCP and for the gate. */
export const SWITCH_FIELDS = {
  allowSend: { kind: "flag", about: "Let the agent send, edit, forward, pin, react, vote and create polls" },
  allowMarkRead: { kind: "flag", about: "Let the agent mark chats as read" },
  allowDelete: { kind: "flag", about: "Let the agent delete messages" },
  allowModerate: { kind: "flag", about: "Let the agent apply a group's moderation rules" },
  confirmSend: { kind: "flag", about: "Ask the owner before every write" },
} as const satisfies Shape;

export type Switches = InputOf<typeof SWITCH_FIELDS>;

function switchesOn(flags: Switches, groups: Settings["mcpTools"]): Set<ToolSwitch> {
  const on = new Set<ToolSwitch>(["read", ...groups]);
  if (flags.allowSend) on.add("send");
  if (flags.allowMarkRead) on.add("mark-read");
  if (flags.allowDelete) on.add("delete");
  if (flags.allowModerate) on.add("moderate");
  return on;
}

/** An agent to whom the tools behind these switches are open, and nothing else. */
export function agentWith(catalogue: readonly Action[], flags: Switches, groups: Settings["mcpTools"]): Caller {
  const on = switchesOn(flags, groups);
  const actions = catalogue.filter(({ tool }) => tool && on.has(tool)).map(({ name }) => name);
  return { role: "agent", actions, confirm: flags.confirmSend };
}
