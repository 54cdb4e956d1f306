import { CHAT, PAGING } from "../../input/fields.ts";
import { readAction, writeAction } from "../context.ts";
import { FOLDER_ACTIONS } from "./folders/declarations.ts";
import { GROUP_ACTIONS } from "./groups/declarations.ts";
import { MEMBER_ACTIONS } from "./members/declarations.ts";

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

export const EVENTS_INPUT = {
  chat: CHAT,
  sinceTime: { kind: "time", about: "From this time on (7d)" },
  ...PAGING,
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
  readAction({
    name: "chats.events",
    summary: "Show who joined, left or changed a chat",
    examples: ["chats events Соседи", "chats events Соседи --since-time 30d"],
    input: EVENTS_INPUT,
    tool: "read",
    load: async () => (await import("./events.ts")).listEvents,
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
  ...GROUP_ACTIONS,
  ...MEMBER_ACTIONS,
  ...FOLDER_ACTIONS,
] as const;
