import { PAGING } from "../../input/fields.ts";
import { readAction } from "../context.ts";
import { TRANSCRIBE } from "../speech/declarations.ts";

export const REVIEW_INPUT = {
  sinceTime: { kind: "time", about: "From this time on (1d; 7d if unanswered)" },
  chat: { kind: "chat", about: "Only this chat" },
  unanswered: { kind: "flag", about: "Only what waits for your answer" },
  ...TRANSCRIBE,
  ...PAGING,
} as const;

export const REVIEW_ACTIONS = [
  readAction({
    name: "review",
    summary: "Show all messages since a time, read or not",
    examples: ["review", "review --unanswered", "review --since-time yesterday --chat Соседи --all"],
    input: REVIEW_INPUT,
    tool: "read",
    load: async () => (await import("./review.ts")).review,
  }),
] as const;
