import { API_ACTIONS } from "../../bot/actions/api/declarations.ts";
import { CHAT_ACTIONS } from "../../bot/actions/chats/declarations.ts";
import { COMMENT_ACTIONS } from "../../bot/actions/comments/declarations.ts";
import { MESSAGE_ACTIONS } from "../../bot/actions/messages/declarations.ts";
import { MODERATION_ACTIONS } from "../../bot/actions/moderation/declarations.ts";
import { SETUP_ACTIONS } from "../../bot/actions/setup/declarations.ts";
import { STORE_ACTIONS } from "../../bot/actions/store/declarations.ts";
import { WATCH_ACTIONS } from "../../bot/actions/watch/declarations.ts";
import { mcpCommands } from "../areas/agents.ts";
import { JOURNAL_AREA } from "../areas/journal.ts";
import { MODERATION_AREA, ruleCommands } from "../areas/moderation.ts";
import { RECIPIENT_COMMANDS } from "../areas/policy.ts";
import { STORE_AREA } from "../areas/store.ts";
import type { Area, Suite } from "../command.ts";
import { AUTH_COMMANDS, listShortcut } from "./commands.ts";

/** A declaration that the account has too, with its examples turned to the bot and to the demo bot's chats. */
function forBot<Shared extends { examples: readonly string[] }>(shared: Shared): Shared {
  const chats = "-70801000000101 user:41200311";
  const examples = shared.examples.map((example) => `bot ${example.replace(/(?<=(add|remove) ).*/, chats)}`);
  return { ...shared, examples };
}

const AREAS: Area[] = [
  { commands: AUTH_COMMANDS },
  { actions: MESSAGE_ACTIONS, renderers: async () => (await import("./render/messages.ts")).renderers },
  { actions: WATCH_ACTIONS, renderers: async () => (await import("./render/events.ts")).renderers },
  {
    actions: CHAT_ACTIONS,
    commands: CHAT_ACTIONS.filter(({ name }) => /^chats\.\w+\.list$/.test(name)).map(listShortcut),
    renderers: async () => (await import("./render/chats.ts")).renderers,
  },
  { ...MODERATION_AREA, actions: MODERATION_ACTIONS, commands: ruleCommands("bot ", "-70801000000202") },
  { actions: COMMENT_ACTIONS, renderers: async () => (await import("./render/messages.ts")).commentRenderers },
  { actions: SETUP_ACTIONS, renderers: async () => (await import("./render/setup.ts")).renderers },
  { ...STORE_AREA, actions: STORE_ACTIONS, commands: [] },
  { ...JOURNAL_AREA, actions: JOURNAL_AREA.actions!.map(forBot), commands: RECIPIENT_COMMANDS.map(forBot) },
  { commands: mcpCommands("bot ") },
  { actions: API_ACTIONS, renderers: async () => (await import("./render/api.ts")).renderers },
];

export const BOT_SUITE: Suite = {
  kind: "bot",
  prefix: ["bot"],
  areas: AREAS,
  openClient: async (profile, caller) => (await import("../../bot/workspace.ts")).openBotClient(profile, caller),
};
