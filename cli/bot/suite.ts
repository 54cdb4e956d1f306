import { API_ACTIONS } from "../../bot/actions/api/declarations.ts";
import { CHAT_ACTIONS } from "../../bot/actions/chats/declarations.ts";
import { COMMENT_ACTIONS } from "../../bot/actions/comments/declarations.ts";
import { reworded } from "../../bot/actions/context.ts";
import { MESSAGE_ACTIONS } from "../../bot/actions/messages/declarations.ts";
import { MODERATION_ACTIONS } from "../../bot/actions/moderation/declarations.ts";
import { SETUP_ACTIONS } from "../../bot/actions/setup/declarations.ts";
import { STORE_ACTIONS } from "../../bot/actions/store/declarations.ts";
import { WATCH_ACTIONS } from "../../bot/actions/watch/declarations.ts";
import type { Described } from "../../core/actions/action.ts";
import { JOURNAL_ACTIONS } from "../../core/actions/journal/declarations.ts";
import { MCP_COMMANDS } from "../areas/agents.ts";
import { MODERATION_AREA, RULE_COMMANDS } from "../areas/moderation.ts";
import { RECIPIENT_COMMANDS } from "../areas/policy.ts";
import { STORE_AREA } from "../areas/store.ts";
import type { Area, Suite } from "../command.ts";
import { entriesOf } from "../entries.ts";
import { commandWords } from "../suites.ts";
import { AUTH_COMMANDS, listShortcut } from "./commands.ts";

/** The demo bot's chats, in place of the account's. */
const EXAMPLE_CHATS = new Map([["0", "-70801000000101"], ["Мама", "user:41200311"], ["Соседи", "-70801000000202"]]);

const HELP = {
  allowSend: "Let the agent send, edit, forward, pin, comment and answer buttons",
  allowMarkRead: "Changes nothing: a bot has no such tool",
};

/** A declaration that the account has too, with its help and examples turned to the bot. */
function forBot<Shared extends Described>(shared: Shared): Shared {
  const turned = (example: string) => example.replace(/\S+/g, (word) => EXAMPLE_CHATS.get(word) ?? word);
  const examples = shared.examples.map((example) => `bot ${turned(example)}`);
  return { ...shared, examples, input: reworded(shared.input, HELP) };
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
  { ...MODERATION_AREA, actions: MODERATION_ACTIONS, commands: RULE_COMMANDS.map(forBot) },
  { actions: COMMENT_ACTIONS, renderers: async () => (await import("./render/messages.ts")).commentRenderers },
  { actions: SETUP_ACTIONS, renderers: async () => (await import("./render/setup.ts")).renderers },
  { ...STORE_AREA, actions: STORE_ACTIONS, commands: [] },
  { actions: JOURNAL_ACTIONS.map(forBot), renderers: async () => (await import("../render/journal.ts")).renderers },
  { commands: [...RECIPIENT_COMMANDS, ...MCP_COMMANDS].map(forBot) },
  { actions: API_ACTIONS, renderers: async () => (await import("./render/api.ts")).renderers },
];

/** A command that the bot has too becomes the bot's. Others, such as `max approvals`, serve both and stay. */
function addressedToBot(text: string): string {
  return text.replace(/`max ([^`]+)`/g, (mention, typed: string) => {
    const words = typed.split(" ");
    const at = commandWords().includes(words[0]!) ? 0 : 1;
    const isShared = entriesOf(BOT_SUITE).some((entry) =>
      entry.words.slice(1).every((one, i) => one === words[at + i])
    );
    return isShared ? `\`max ${words.toSpliced(at, 0, "bot").join(" ")}\`` : mention;
  });
}

export const BOT_SUITE: Suite = {
  kind: "bot",
  prefix: ["bot"],
  areas: AREAS,
  address: addressedToBot,
  openClient: async (profile, caller) => (await import("../../bot/workspace.ts")).openBotClient(profile, caller),
};
