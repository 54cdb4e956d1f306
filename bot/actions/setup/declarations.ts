/** The bot itself: who it is, its menu of commands and its webhooks. */
import { readAction, writeAction } from "../context.ts";

const COMMANDS_INPUT = {
  commands: {
    kind: "text",
    required: true,
    positional: true,
    list: true,
    maxItems: 32,
    about: "The whole menu, each as name=description",
  },
} as const;

const ADDRESS = {
  url: { kind: "text", required: true, positional: true, about: "The webhook's https address" },
} as const;

export const WEBHOOK_INPUT = {
  ...ADDRESS,
  types: { kind: "id", list: true, about: "Only these kinds of event, such as message_created" },
  secret: { kind: "text", source: "private", about: "The secret that MAX will send in X-Max-Bot-Api-Secret" },
} as const;

const MENU_WRITE = { words: ["profile"], kind: "account", tool: "profile" } as const;
const profile = () => import("./profile.ts");
const webhooks = () => import("./webhooks.ts");

export const SETUP_ACTIONS = [
  readAction({
    name: "me",
    summary: "Show the bot",
    examples: ["bot me"],
    input: {},
    tool: "read",
    load: async () => (await profile()).me,
  }),
  readAction({
    name: "commands.list",
    summary: "Show the bot's menu of commands",
    examples: ["bot commands list"],
    input: {},
    tool: "profile",
    load: async () => (await profile()).listCommands,
  }),
  writeAction({
    name: "commands.set",
    summary: "Replace the bot's menu of commands",
    examples: ['bot commands set "menu=Что сегодня в печи" "help=Как заказать"'],
    input: COMMANDS_INPUT,
    ...MENU_WRITE,
    load: async () => (await profile()).setCommands,
  }),
  writeAction({
    name: "commands.clear",
    summary: "Empty the bot's menu of commands",
    examples: ["bot commands clear"],
    input: {},
    ...MENU_WRITE,
    destructive: true,
    load: async () => (await profile()).setCommands,
  }),
  readAction({
    name: "webhooks.list",
    summary: "List the addresses to which MAX posts the bot's events",
    examples: ["bot webhooks list"],
    input: {},
    load: async () => (await webhooks()).listWebhooks,
  }),
  writeAction({
    name: "webhooks.set",
    summary: "Have MAX post every event to an address; `watch` then gets none",
    examples: ["bot webhooks set https://example.com/max --types message_created,message_callback"],
    input: WEBHOOK_INPUT,
    words: ["unnamed"],
    load: async () => (await webhooks()).setWebhook,
  }),
  writeAction({
    name: "webhooks.delete",
    summary: "Remove a webhook",
    examples: ["bot webhooks delete https://example.com/max"],
    input: ADDRESS,
    words: ["unnamed"],
    kind: "account",
    load: async () => (await webhooks()).deleteWebhook,
  }),
] as const;
