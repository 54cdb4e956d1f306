import { badInput } from "../../errors.ts";
import { MESSAGE_INPUT } from "../../input/fields.ts";
import { readAction, writeAction } from "../context.ts";

const REACT_INPUT = {
  ...MESSAGE_INPUT,
  emoji: { kind: "text", required: true, positional: true, about: "One emoji" },
} as const;

export const REACTION_ACTIONS = [
  readAction({
    name: "reactions.list",
    summary: "Show the reactions to a message",
    examples: ["reactions list Мама <message>"],
    input: MESSAGE_INPUT,
    load: async () => (await import("../reactions/reactions.ts")).listReactions,
  }),
  writeAction({
    name: "reactions.add",
    summary: "React to a message, replacing your reaction",
    examples: ["reactions add Мама <message> 👍"],
    input: REACT_INPUT,
    words: ["reaction"],
    tool: "send",
    check({ emoji }) {
      // A reaction takes no slot of the hourly limit, so it must not be able to carry a text.
      if (new RegExp("^(?:\\p{RGI_Emoji}|\\p{ExtPict})\ufe0f?$", "v").test(emoji)) return;
      throw badInput("A reaction is one emoji.", "Give the emoji itself, such as 👍.");
    },
    load: async () => (await import("../reactions/reactions.ts")).react,
  }),
  writeAction({
    name: "reactions.remove",
    summary: "Take your reaction back",
    examples: ["reactions remove Мама <message>"],
    input: MESSAGE_INPUT,
    words: ["reaction"],
    tool: "send",
    load: async () => (await import("../reactions/reactions.ts")).react,
  }),
] as const;
