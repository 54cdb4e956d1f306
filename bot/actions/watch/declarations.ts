import { writeAction } from "../context.ts";

export const WATCH_INPUT = { once: { kind: "flag", about: "Take the events that wait, then stop" } } as const;

export const WATCH_ACTIONS = [
  writeAction({
    name: "watch",
    summary: "Take the bot's events from MAX, store them and print them",
    examples: ["bot watch --once", "bot watch --jsonl"],
    input: WATCH_INPUT,
    // It writes in that no other reader gets the events that it takes.
    words: ["read"],
    kind: "account",
    load: async () => (await import("./watch.ts")).watch,
  }),
] as const;
