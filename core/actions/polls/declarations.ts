import { badInput } from "../../errors.ts";
import { CHAT, MESSAGE_INPUT } from "../../input/fields.ts";
import { readAction, writeAction } from "../context.ts";
import { SILENT } from "../sending/declarations.ts";

export const VOTE_INPUT = {
  ...MESSAGE_INPUT,
  answers: { kind: "text", list: true, positional: true, maxItems: 100, about: "Each answer's id or text" },
  retract: { kind: "flag", about: "Take the vote back" },
} as const;

export const CREATE_POLL_INPUT = {
  chat: CHAT,
  question: { kind: "text", required: true, positional: true, about: "The question" },
  answers: { kind: "text", list: true, required: true, positional: true, maxItems: 100, about: "Two or more answers" },
  multiple: { kind: "flag", about: "Allow several answers" },
  anonymous: { kind: "flag", about: "Hide who voted" },
  revote: { kind: "flag", about: "Let people change their vote" },
  silent: SILENT,
} as const;

export const POLL_ACTIONS = [
  readAction({
    name: "polls.show",
    summary: "Show a poll with its answers and votes",
    examples: ["polls show Ладогу <poll>"],
    input: MESSAGE_INPUT,
    load: async () => (await import("./polls.ts")).showPoll,
  }),
  writeAction({
    name: "polls.vote",
    summary: "Vote in a poll, change the vote or take it back",
    examples: ["polls vote Ладогу <poll> 2", "polls vote Ладогу <poll> пятницу", "polls vote Ладогу <poll> --retract"],
    input: VOTE_INPUT,
    words: ["reaction"],
    tool: "send",
    check({ answers = [], retract = false }) {
      if (retract !== answers.length > 0) return;
      throw badInput("A vote takes either answers or --retract.", "`max polls show` lists the answers and their ids.");
    },
    load: async () => (await import("./polls.ts")).vote,
  }),
  writeAction({
    name: "polls.create",
    summary: "Send a poll",
    examples: ['polls create Ладогу "Что на ужин?" Уха Плов --revote'],
    input: CREATE_POLL_INPUT,
    words: ["send"],
    tool: "send",
    check({ question, answers }) {
      const distinct = new Set(answers.map((answer) => answer.trim()).filter(Boolean));
      if (question.trim() && distinct.size >= 2 && distinct.size === answers.length) return;
      throw badInput("A poll needs a question and two or more different answers.", "Give each as one argument.");
    },
    load: async () => (await import("./polls.ts")).create,
  }),
  writeAction({
    name: "polls.close",
    summary: "Close your poll for good",
    examples: ["polls close Заметки <poll>"],
    input: MESSAGE_INPUT,
    words: ["edit"],
    tool: "polls",
    destructive: true,
    load: async () => (await import("./polls.ts")).close,
  }),
] as const;
