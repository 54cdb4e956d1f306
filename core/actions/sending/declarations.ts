import { badInput, MaxError } from "../../errors.ts";
import { CHAT, type InputOf, MESSAGE, MESSAGE_INPUT } from "../../input/fields.ts";
import { readAction, writeAction } from "../context.ts";

const TEXT = { kind: "text", positional: true, source: "stdin", about: "The text" } as const;
const MARKDOWN = { kind: "flag", about: "Read the text as Markdown" } as const;
export const SILENT = { kind: "flag", about: "Do not notify" } as const;

export const SEND_INPUT = {
  chat: CHAT,
  text: TEXT,
  replyTo: { kind: "id", about: "The message to answer" },
  md: MARKDOWN,
  silent: SILENT,
  file: { kind: "file", list: true, maxItems: 30, about: "A photo, video or other file" },
  asFile: { kind: "flag", about: "Send photos and videos as files, unchanged" },
  voice: { kind: "file", about: "A voice message: mono Ogg Opus" },
  atTime: { kind: "time", future: true, about: "Have MAX send it at this time, or after this long" },
  overflow: { kind: "choice", choices: ["split", "file"], about: "Send too long a text in parts, or as a file" },
  sendId: { kind: "id", about: "Repeat a send whose answer was lost, without a second copy" },
} as const;

export const EDIT_INPUT = { ...MESSAGE_INPUT, text: TEXT, md: MARKDOWN } as const;

export const FORWARD_INPUT = {
  ...MESSAGE_INPUT,
  to: { kind: "chat", required: true, about: "The chat to forward it to" },
  silent: SILENT,
} as const;

export const DELETE_INPUT = {
  chat: CHAT,
  messages: { ...MESSAGE, list: true, maxItems: 10, about: "Up to 10 message ids" },
  allowDangerous: { kind: "flag", about: "Confirm the deletion, which cannot be undone", noTool: true },
  forEveryone: { kind: "flag", about: "Delete for everyone, not only for this account", noTool: true },
} as const;

export const PIN_INPUT = { ...MESSAGE_INPUT, notify: { kind: "flag", about: "Notify the members" } } as const;

export const UNPIN_INPUT = {
  chat: CHAT,
  message: { kind: "id", positional: true, about: "Unpin only if this is the pinned message" },
} as const;

function checkSend({ text, file = [], voice, asFile, atTime, sendId }: InputOf<typeof SEND_INPUT>): void {
  const hasText = Boolean(text?.trim());
  if (!hasText && file.length === 0 && !voice) {
    throw badInput("The text is empty.", "Give it as an argument, on stdin or with --text-file.");
  }
  if (voice && (hasText || file.length > 0 || asFile)) {
    throw badInput("A voice message goes alone.", "Send the text and files with another command.");
  }
  const empty = [...file, voice].find((one) => one?.size === 0);
  if (empty) throw badInput(`${empty.name} is empty.`, "Check that it is the file you meant.");
  if (atTime !== undefined && atTime <= Date.now()) {
    throw badInput("That time has passed.", 'Give one that lies ahead, such as 2h or "tomorrow 9:00".');
  }
  if (sendId === undefined) return;
  if (!/^[1-9]\d{0,14}$/.test(sendId)) {
    throw badInput(
      "That is not a send id.",
      "Give the number that the lost send printed; `max sends list` has it too.",
    );
  }
  if (atTime !== undefined) {
    throw badInput("A scheduled message cannot be repeated safely.", "Look for it with `max messages scheduled`.");
  }
}

export const SENDING_ACTIONS = [
  writeAction({
    name: "messages.send",
    summary: "Send a message, photos, a file or a voice message",
    examples: [
      'messages send 0 "привет"',
      'messages send Мама "Буду **в семь**" --md --reply-to <message>',
      'messages send 0 "Отчёт" --file report.pdf',
      "messages send 0 --voice voice.ogg",
      'messages send Мама "С добрым утром!" --at-time "tomorrow 9:00"',
      "messages send 0 --text-file notes.txt --overflow split",
    ],
    input: SEND_INPUT,
    words: ["send"],
    tool: "send",
    check: checkSend,
    load: async () => (await import("./send.ts")).send,
  }),
  readAction({
    name: "messages.scheduled",
    summary: "List a chat's scheduled messages",
    examples: ["messages scheduled Мама"],
    input: { chat: CHAT },
    tool: "send",
    load: async () => (await import("./scheduled.ts")).listScheduled,
  }),
  writeAction({
    name: "messages.edit",
    summary: "Change the text of your message, keeping its attachments",
    examples: ['messages edit Мама <own-message> "Буду в восемь"'],
    input: EDIT_INPUT,
    words: ["edit"],
    tool: "send",
    check({ text }) {
      if (text !== undefined) return;
      throw badInput("The new text is missing.", "Give it as an argument, on stdin or with --text-file.");
    },
    load: async () => (await import("./edit.ts")).edit,
  }),
  writeAction({
    name: "messages.forward",
    summary: "Forward a message to another chat",
    examples: ["messages forward Мама <message> --to 0"],
    input: FORWARD_INPUT,
    words: ["forward"],
    target: "to",
    tool: "send",
    load: async () => (await import("./forward.ts")).forward,
  }),
  writeAction({
    name: "messages.delete",
    summary: "Delete messages, for this account unless told otherwise",
    examples: [
      "messages delete Мама <own-message> --allow-dangerous",
      "messages delete Иван <own-message> --allow-dangerous --for-everyone",
    ],
    input: DELETE_INPUT,
    words: ["delete"],
    tool: "delete",
    destructive: true,
    check({ allowDangerous, forEveryone }, caller) {
      if (forEveryone && caller.actions) {
        throw new MaxError("permission_error", "--allow-delete covers deleting for this account only.", {
          hint: "The owner can delete for everyone in their own terminal.",
        });
      }
      if (allowDangerous) return;
      throw new MaxError("confirmation_required", "A deletion cannot be undone.", { hint: "Add --allow-dangerous." });
    },
    load: async () => (await import("./delete.ts")).remove,
  }),
  writeAction({
    name: "messages.pin",
    summary: "Pin a message in a group or channel",
    examples: ["messages pin Соседи <own-message>"],
    input: PIN_INPUT,
    words: ["pin"],
    tool: "send",
    load: async () => (await import("./pin.ts")).pin,
  }),
  writeAction({
    name: "messages.unpin",
    summary: "Unpin the pinned message",
    examples: ["messages unpin Соседи"],
    input: UNPIN_INPUT,
    words: ["pin"],
    tool: "send",
    load: async () => (await import("./pin.ts")).unpin,
  }),
] as const;
