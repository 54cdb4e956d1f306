import { CHAT, type InputOf } from "../../input/fields.ts";
import { readAction, writeAction } from "../context.ts";

export const MOST_ACTIONS = 10;

export const MODERATE_INPUT = {
  chat: CHAT,
  sinceTime: { kind: "time", about: "From this time on (where the last acting run stopped, else 1d)" },
  watch: { kind: "flag", about: "Go on with each message as it comes", noTool: true },
  allowDangerous: { kind: "flag", about: "Delete and remove as the rules say; without it, only report" },
  maxActions: { kind: "integer", min: 1, about: `Most deletions and removals in this run (${MOST_ACTIONS})` },
} as const;

/** What `chats moderate` declares, for an account and for a bot. */
export const MODERATE = {
  name: "chats.moderate",
  summary: "Check a group's messages against its rules",
  input: MODERATE_INPUT,
  words: ["delete", "groups"],
  wordsFor: ({ allowDangerous }: InputOf<typeof MODERATE_INPUT>) => allowDangerous ? ["delete", "groups"] as const : [],
  destructive: true,
  tool: "moderate",
} as const;

export const SHOW_RULES = {
  name: "chats.rules.show",
  summary: "Show a group's moderation rules",
  input: { chat: CHAT },
} as const;

export const MODERATION_ACTIONS = [
  readAction({
    ...SHOW_RULES,
    examples: ["chats rules show Соседи"],
    load: async () => (await import("./account.ts")).showRules,
  }),
  writeAction({
    ...MODERATE,
    examples: [
      "chats moderate Соседи --allow-dangerous",
      "chats moderate Соседи --since-time 7d",
      "chats moderate Соседи --watch",
    ],
    load: async () => (await import("./account.ts")).moderate,
  }),
] as const;
