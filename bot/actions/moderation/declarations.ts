import { MODERATE, SHOW_RULES } from "../../../core/actions/moderation/declarations.ts";
import { readAction, reworded, writeAction } from "../context.ts";

export const MODERATION_ACTIONS = [
  readAction({
    ...SHOW_RULES,
    input: reworded(SHOW_RULES.input),
    examples: ["bot chats rules show -70801000000202"],
    load: async () => (await import("./moderate.ts")).showRules,
  }),
  writeAction({
    ...MODERATE,
    input: reworded(MODERATE.input),
    examples: ["bot chats moderate -70801000000202 --allow-dangerous", "bot chats moderate -70801000000202 --watch"],
    load: async () => (await import("./moderate.ts")).moderate,
  }),
] as const;
