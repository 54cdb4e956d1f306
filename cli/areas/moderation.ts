import { MODERATION_ACTIONS } from "../../core/actions/moderation/declarations.ts";
import { CHAT } from "../../core/input/fields.ts";
import { type Area, command } from "../command.ts";

const RULE = {
  kind: "text",
  positional: true,
  required: true,
  about: "The rule, as `chats rules show` names it",
} as const;

export const SET_INPUT = {
  chat: CHAT,
  rule: RULE,
  value: {
    kind: "text",
    positional: true,
    required: true,
    about: "off, report, delete or remove; a number; or a list parted by commas",
  },
  add: { kind: "flag", about: "Add to the list rather than replace it" },
} as const;

export const UNSET_INPUT = {
  chat: CHAT,
  rule: RULE,
  value: { kind: "text", positional: true, about: "Only take these off the list" },
} as const;

/** Bots have rules of their own, under the same commands. */
export const RULE_COMMANDS = [
  command({
    name: "chats.rules.set",
    summary: "Change a moderation rule",
    examples: [
      "chats rules set Соседи links delete",
      'chats rules set Соседи stopWords "казино,заработок"',
    ],
    input: SET_INPUT,
    load: async () => (await import("../commands/rules.ts")).setRule,
  }),
  command({
    name: "chats.rules.unset",
    summary: "Return a moderation rule to its default",
    examples: ["chats rules unset Соседи links"],
    input: UNSET_INPUT,
    load: async () => (await import("../commands/rules.ts")).unsetRule,
  }),
];

export const MODERATION_AREA: Area = {
  actions: MODERATION_ACTIONS,
  commands: RULE_COMMANDS,
  renderers: async () => (await import("../render/moderation.ts")).renderers,
};
