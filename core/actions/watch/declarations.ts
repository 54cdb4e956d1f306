import { readAction } from "../context.ts";

export const WATCH_INPUT = {
  chat: { kind: "chat", about: "Only this chat" },
  events: { kind: "flag", about: "Also edits, deletions, reactions, read marks and changed chats" },
  sinceTime: { kind: "time", about: "Begin with the messages from this time on" },
  limit: { kind: "integer", min: 1, about: "Stop after this many" },
} as const;

export const WATCH_ACTIONS = [
  readAction({
    name: "watch",
    summary: "Print messages as they arrive, until stopped",
    examples: ["watch", "watch --chat Мама --limit 1", "watch --events --jsonl"],
    input: WATCH_INPUT,
    load: async () => (await import("./watch.ts")).watch,
  }),
] as const;
