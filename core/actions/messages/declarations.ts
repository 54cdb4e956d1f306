import { badInput } from "../../errors.ts";
import { CHAT, type InputOf, MESSAGE_INPUT, PAGING } from "../../input/fields.ts";
import { readAction } from "../context.ts";
import { TRANSCRIBE } from "../speech/declarations.ts";

export const LIST_INPUT = {
  chat: CHAT,
  beforeId: { kind: "id", about: "Only messages before this one" },
  afterId: { kind: "id", about: "Only messages after this one, oldest first" },
  beforeTime: { kind: "time", about: "Only messages before this time" },
  afterTime: { kind: "time", about: "Only messages after this time, oldest first" },
  ...TRANSCRIBE,
  ...PAGING,
} as const;

export const CONTEXT_INPUT = {
  ...MESSAGE_INPUT,
  beforeN: { kind: "integer", min: 0, max: 100, about: "Messages before it (5)" },
  afterN: { kind: "integer", min: 0, max: 100, about: "Messages after it (5)" },
} as const;

export const INBOX_INPUT = {
  muted: { kind: "flag", about: "Include muted chats" },
  new: { kind: "flag", about: "Only what no earlier --new has shown", noTool: true },
  chat: { kind: "chat", about: "Only this chat" },
  sinceTime: { kind: "time", about: "Only messages from this time on" },
  ...TRANSCRIBE,
  ...PAGING,
} as const;

export function checkRange({ beforeId, beforeTime, afterId, afterTime }: InputOf<typeof LIST_INPUT>): void {
  if ((beforeId && beforeTime !== undefined) || (afterId && afterTime !== undefined)) {
    throw badInput("One end of the range is given twice.", "Give it by a message id or by a time, not both.");
  }
}

export const MESSAGE_ACTIONS = [
  readAction({
    name: "inbox",
    summary: "Show unread messages, without marking them read",
    examples: ["inbox", "inbox --muted --limit 50", "inbox --new --jsonl"],
    input: INBOX_INPUT,
    tool: "read",
    load: async () => (await import("./inbox.ts")).inbox,
  }),
  readAction({
    name: "messages.list",
    summary: "Read a chat's messages, without marking them read",
    examples: ["messages list Мама", "messages list 0 --after-time yesterday"],
    input: LIST_INPUT,
    tool: "read",
    check: checkRange,
    load: async () => (await import("./list.ts")).listMessages,
  }),
  readAction({
    name: "messages.show",
    summary: "Show one message",
    examples: ["messages show Мама <message>"],
    input: MESSAGE_INPUT,
    load: async () => (await import("./list.ts")).showMessage,
  }),
  readAction({
    name: "messages.context",
    summary: "Show a message with those around it",
    examples: ["messages context Мама <message> --before-n 10"],
    input: CONTEXT_INPUT,
    tool: "read",
    load: async () => (await import("./list.ts")).showContext,
  }),
] as const;
