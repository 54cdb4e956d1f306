import * as attachments from "../../../core/actions/attachments/declarations.ts";
import { checkRange, LIST_INPUT as ACCOUNT_LIST } from "../../../core/actions/messages/declarations.ts";
import * as account from "../../../core/actions/sending/declarations.ts";
import { badInput, MaxError } from "../../../core/errors.ts";
import { type InputOf, MESSAGE } from "../../../core/input/fields.ts";
import { CHAT, readAction, reworded, writeAction } from "../context.ts";

export const WRITTEN = {
  text: { kind: "text", positional: true, source: "stdin", about: "The text" },
  md: { kind: "flag", about: "Read the text as Markdown" },
  html: { kind: "flag", about: "Read the text as HTML" },
} as const;

const BUTTON = {
  kind: "text",
  list: true,
  about: 'A row of buttons, such as "Yes=payload | Site=https://example.com"',
} as const;

export const ALLOW_DANGEROUS = {
  allowDangerous: { kind: "flag", about: "Confirm the deletion, which cannot be undone", noTool: true },
} as const;

export const MESSAGE_INPUT = { chat: CHAT, message: MESSAGE } as const;
// MAX shows no voice notes to bots.
const { transcribe: _, ...UNTRANSCRIBED_LIST } = ACCOUNT_LIST;
export const LIST_INPUT = reworded(UNTRANSCRIBED_LIST);

export const SEND_INPUT = {
  chat: CHAT,
  ...WRITTEN,
  replyTo: { kind: "id", about: "The message to answer" },
  silent: { kind: "flag", about: "Do not notify; not for channels" },
  noPreview: { kind: "flag", about: "Make no previews of links" },
  button: BUTTON,
  file: { kind: "file", list: true, maxItems: 30, about: "A photo, video, sound or other file" },
  asFile: { kind: "flag", about: "Send photos, videos and sound as files, unchanged" },
  overflow: { kind: "choice", choices: ["split", "file"], about: "Send too long a text in parts, or as a file" },
} as const;

export const EDIT_INPUT = {
  ...MESSAGE_INPUT,
  ...WRITTEN,
  button: BUTTON,
  noButtons: { kind: "flag", about: "Take the buttons away" },
} as const;

export const FORWARD_INPUT = reworded(account.FORWARD_INPUT);

export const DELETE_INPUT = {
  chat: CHAT,
  messages: { ...MESSAGE, list: true, maxItems: 10, about: "Up to 10 message ids" },
  ...ALLOW_DANGEROUS,
  forEveryone: { kind: "flag", about: "Changes nothing: a bot always deletes for everyone", noTool: true },
} as const;

export const PIN_INPUT = reworded(account.PIN_INPUT);
export const UNPIN_INPUT = reworded(account.UNPIN_INPUT);
export const ATTACHMENT_INPUT = reworded(attachments.ATTACHMENT_INPUT);

export const ANSWER_INPUT = {
  callback: { kind: "text", positional: true, required: true, about: "The callbackId that `bot watch` printed" },
  notification: { kind: "text", positional: true, about: "A notice for whoever pressed" },
  text: { kind: "text", about: "Rewrite the message under the button" },
  md: WRITTEN.md,
  html: WRITTEN.html,
  button: BUTTON,
  noButtons: EDIT_INPUT.noButtons,
} as const;

type Written = InputOf<typeof WRITTEN> & { button?: string[]; noButtons?: boolean };

/** `hasOther`: the message has something to say without a text. */
export function checkWritten({ text, md, html, button, noButtons }: Written, hasOther = false): void {
  if (md && html) throw badInput("Both --md and --html are given.", "Choose one.");
  if (button?.length && noButtons) throw badInput("Both --button and --no-buttons are given.", "Choose one.");
  if (text?.trim() || hasOther) return;
  throw badInput("The text is empty.", "Give it as an argument, on stdin or with --text-file.");
}

export function checkDeletion({ allowDangerous }: { allowDangerous?: unknown }): void {
  if (allowDangerous) return;
  throw new MaxError("confirmation_required", "A bot deletes for everyone, and that cannot be undone.", {
    hint: "Add --allow-dangerous.",
  });
}

const changesButtons = ({ button, noButtons }: Written) => Boolean(button?.length || noButtons);
const rewrites = (input: Written) => input.text !== undefined || changesButtons(input);
const reads = () => import("./read.ts");
const changes = () => import("./change.ts");

export const MESSAGE_ACTIONS = [
  writeAction({
    name: "messages.send",
    summary: "Send a message, with files and buttons",
    examples: [
      'bot messages send user:41200311 "Заказ готов"',
      'bot messages send -70801000000101 "Кто выйдет **в субботу**?" --md --button "Я=yes | Не могу=no"',
      'bot messages send -70801000000101 "Накладная" --file report.pdf',
    ],
    input: SEND_INPUT,
    words: ["send"],
    tool: "send",
    check: (input) => checkWritten(input, Boolean(input.file?.length)),
    load: async () => (await import("./send.ts")).send,
  }),
  readAction({
    name: "messages.list",
    summary: "Read a chat's messages",
    examples: ["bot messages list -70801000000101", "bot messages list -70801000000202 --after-time yesterday"],
    input: LIST_INPUT,
    tool: "read",
    check: checkRange,
    load: async () => (await reads()).listMessages,
  }),
  readAction({
    name: "messages.show",
    summary: "Show one message",
    examples: ["bot messages show -70801000000101 <message>"],
    input: MESSAGE_INPUT,
    load: async () => (await reads()).showMessage,
  }),
  writeAction({
    name: "messages.edit",
    summary: "Change the text or buttons of the bot's message, keeping its files",
    examples: ['bot messages edit user:41200311 <own-message> "Приготовим к 18:00" --no-buttons'],
    input: EDIT_INPUT,
    words: ["edit"],
    tool: "send",
    check: (input) => checkWritten(input, input.text === undefined && changesButtons(input)),
    load: async () => (await changes()).edit,
  }),
  writeAction({
    name: "messages.forward",
    summary: "Forward a message to another chat",
    examples: ["bot messages forward -70801000000101 <message> --to user:73019533"],
    input: FORWARD_INPUT,
    words: ["send", "forward"],
    target: "to",
    tool: "send",
    load: async () => (await import("./send.ts")).forward,
  }),
  writeAction({
    name: "messages.delete",
    summary: "Delete messages for everyone",
    examples: ["bot messages delete -70801000000101 <message> --allow-dangerous"],
    input: DELETE_INPUT,
    words: ["delete"],
    tool: "delete",
    destructive: true,
    check: checkDeletion,
    load: async () => (await changes()).remove,
  }),
  writeAction({
    name: "messages.pin",
    summary: "Pin a message in a group or channel",
    examples: ["bot messages pin -70801000000101 <message>"],
    input: PIN_INPUT,
    words: ["pin"],
    tool: "send",
    load: async () => (await changes()).pin,
  }),
  writeAction({
    name: "messages.unpin",
    summary: "Unpin the pinned message",
    examples: ["bot messages unpin -70801000000101"],
    input: UNPIN_INPUT,
    words: ["pin"],
    tool: "send",
    load: async () => (await changes()).unpin,
  }),
  readAction({
    name: "messages.download",
    summary: "Save a message's photos, videos, sound and files",
    examples: ["bot messages download -70801000000101 <attachment>"],
    input: ATTACHMENT_INPUT,
    savesFiles: true,
    load: async () => (await import("./download.ts")).downloadMessage,
  }),
  readAction({
    name: "messages.attachment",
    summary: "Open a photo or a text file",
    examples: ["bot messages attachment -70801000000101 <attachment>"],
    input: ATTACHMENT_INPUT,
    tool: "read",
    load: async () => (await import("./download.ts")).openAttachment,
  }),
  writeAction({
    name: "callbacks.answer",
    summary: "Answer a pressed button with a notice, or by rewriting its message",
    examples: [
      'bot callbacks answer <callback> "Принято"',
      'bot callbacks answer <callback> --text "Приготовим к 18:00" --no-buttons',
    ],
    input: ANSWER_INPUT,
    words: ["send", "edit"],
    wordsFor: (input) => rewrites(input) ? ["send", "edit"] : ["send"],
    tool: "send",
    check(input) {
      if (rewrites(input)) return checkWritten(input, input.text === undefined);
      if (!input.notification?.trim()) throw badInput("The answer is empty.", "Give a notice, or --text.");
    },
    load: async () => (await changes()).answerCallback,
  }),
] as const;
