import { badInput } from "../../errors.ts";
import { CHAT } from "../../input/fields.ts";
import { writeAction } from "../context.ts";

export const SEND_INPUT = {
  chat: CHAT,
  text: { kind: "text", positional: true, source: "stdin", about: "The text" },
  sendId: { kind: "id", about: "Repeat a send whose answer was lost, without a second copy" },
} as const;

export const SENDING_ACTIONS = [
  writeAction({
    name: "messages.send",
    summary: "Send a message",
    examples: ['messages send 0 "привет"', 'messages send Мама "Буду в семь"'],
    input: SEND_INPUT,
    words: ["send"],
    tool: "send",
    check({ text }) {
      if (!text?.trim()) throw badInput("The text is empty.", "Give it as an argument, on stdin or with --text-file.");
    },
    load: async () => (await import("./send.ts")).send,
  }),
] as const;
