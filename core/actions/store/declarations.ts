import { badInput } from "../../errors.ts";
import { PAGING } from "../../input/fields.ts";
import { FEATURES } from "../../store/search/features.ts";
import { readAction } from "../context.ts";

const SOME_CHAT = {
  kind: "chat",
  about: "Chat id or part of its title; 0 is Saved messages",
  positional: true,
} as const;

const PERIOD = {
  sinceTime: { kind: "time", about: "Only messages from this time on" },
  untilTime: { kind: "time", about: "Only messages before this time" },
} as const;

export const SEARCH_INPUT = {
  query: {
    kind: "text",
    about: 'Words (all must match, in any form), "a phrase", OR, -word, prefix*',
    rest: true,
    positional: true,
  },
  chat: { kind: "chat", about: "Only in this chat" },
  from: { kind: "person", about: "Only from this person, or `me`" },
  ...PERIOD,
  has: { kind: "choice", list: true, choices: FEATURES, about: "Only messages with one of these" },
  exact: { kind: "flag", about: "Match words only in the form typed" },
  context: { kind: "integer", min: 0, max: 20, about: "Also show this many messages around each hit", noTool: true },
  ...PAGING,
} as const;

export const STATUS_INPUT = { chat: SOME_CHAT, ...PAGING } as const;

export const FETCH_INPUT = {
  chat: SOME_CHAT,
  all: { kind: "flag", about: "Every chat that the account is in" },
  sinceTime: { kind: "time", about: "Go back no further than this time" },
  limit: { kind: "integer", min: 1, about: "Leave a chat after about this many new messages" },
  pause: { kind: "duration", about: "The wait between pages (5s)" },
  recheck: { kind: "flag", about: "Read held messages again too, to repair older edits and deletions" },
} as const;

export const EXPORT_INPUT = {
  chat: SOME_CHAT,
  all: { kind: "flag", about: "Every chat in the archive" },
  format: {
    kind: "choice",
    choices: ["jsonl", "markdown"],
    about: "JSON lines (the default), or a page to read, which an --output named .md also gives",
  },
  split: { kind: "flag", about: "Write a file for each chat" },
  ...PERIOD,
  withFiles: { kind: "flag", about: "Also download photos, files, video and voice" },
} as const;

interface Scope {
  chat?: string;
  all?: boolean;
  sinceTime?: number;
  untilTime?: number;
}

export function checkPeriod({ sinceTime = 0, untilTime = Infinity }: Scope): void {
  if (sinceTime < untilTime) return;
  throw badInput("--since-time is not before --until-time.", "A date alone means the start of that day.");
}

export function checkScope(scope: Scope): void {
  checkPeriod(scope);
  if ((scope.chat !== undefined) !== Boolean(scope.all)) return;
  throw badInput(scope.all ? "Both a chat and --all are given." : "No chat is given.", "Name one chat, or use --all.");
}

export const STORE_ACTIONS = [
  readAction({
    name: "messages.search",
    summary: "Search the messages held on this machine, newest first",
    examples: [
      "messages search договорились",
      "messages search 'счёт OR договор' --since-time 120d --context 2",
      "messages search --has file --chat Иван",
    ],
    input: SEARCH_INPUT,
    needs: "archive",
    tool: "read",
    check: checkPeriod,
    load: async () => (await import("./search.ts")).searchMessages,
  }),
  readAction({
    name: "store.status",
    summary: "Show what the archive holds whole, and its holes",
    examples: ["store status", "store status Мама"],
    input: STATUS_INPUT,
    needs: "archive",
    load: async () => (await import("./status.ts")).storeStatus,
  }),
  readAction({
    name: "store.fetch",
    summary: "Fetch history into the archive; run again to go on",
    examples: ["store fetch Мама", "store fetch --all --since-time 90d"],
    input: FETCH_INPUT,
    check: checkScope,
    load: async () => (await import("./fetch.ts")).fetchHistory,
  }),
  readAction({
    name: "store.export",
    summary: "Write what the archive holds as JSONL or Markdown",
    examples: [
      "store export Мама",
      "store export --all --format markdown --split --output export",
      "store export Мама --format markdown --with-files --output mother",
    ],
    input: EXPORT_INPUT,
    connectsFor: "withFiles",
    savesFiles: true,
    check: checkScope,
    load: async () => (await import("./export.ts")).exportHistory,
  }),
] as const;
