import { MESSAGE_INPUT } from "../../input/fields.ts";
import { readAction } from "../context.ts";

export const ATTACHMENT_INPUT = {
  ...MESSAGE_INPUT,
  number: { kind: "integer", min: 1, about: "Which one, from 1" },
} as const;

export const ATTACHMENT_ACTIONS = [
  readAction({
    name: "messages.download",
    summary: "Save a message's photos, videos, files and voice messages",
    examples: ["messages download Ольга <attachment>", "messages download Ольга <voice> --output downloads/"],
    input: ATTACHMENT_INPUT,
    savesFiles: true,
    load: async () => (await import("../attachments/download.ts")).downloadMessage,
  }),
  readAction({
    name: "messages.attachment",
    summary: "Open a photo, voice message, text file or poll",
    examples: ["messages attachment Ладогу <poll>"],
    input: ATTACHMENT_INPUT,
    tool: "read",
    load: async () => (await import("../attachments/download.ts")).openAttachment,
  }),
] as const;
