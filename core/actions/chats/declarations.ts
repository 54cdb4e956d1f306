import { CHAT, PAGING } from "../../input/fields.ts";
import { readAction, writeAction } from "../context.ts";

export const LIST_INPUT = {
  search: { kind: "text", about: "Only chats with this in the title" },
  kind: { kind: "choice", list: true, choices: ["dialog", "group", "channel", "saved"], about: "Only these kinds" },
  unread: { kind: "flag", about: "Only chats with unread messages" },
  ...PAGING,
} as const;

export const MARK_READ_INPUT = {
  chat: CHAT,
  until: { kind: "id", about: "The last message to mark; else the newest" },
} as const;

export const CHAT_ACTIONS = [
  readAction({
    name: "chats.list",
    summary: "List chats, latest activity first",
    examples: ["chats list", "chats list --unread --kind dialog,group"],
    input: LIST_INPUT,
    tool: "read",
    load: async () => (await import("./list.ts")).listChats,
  }),
  readAction({
    name: "chats.show",
    summary: "Show one chat's details",
    examples: ["chats show Мама"],
    input: { chat: CHAT },
    tool: "read",
    load: async () => (await import("./list.ts")).showChat,
  }),
  writeAction({
    name: "chats.mark-read",
    summary: "Mark a chat read, which the others can see",
    examples: ["chats mark-read Мама"],
    input: MARK_READ_INPUT,
    words: ["read"],
    tool: "mark-read",
    load: async () => (await import("./mark-read.ts")).markChatRead,
  }),
] as const;
