import { MESSAGE_INPUT } from "../../input/fields.ts";
import { SETTING_FIELDS } from "../../profile/settings.ts";
import { readAction } from "../context.ts";

export const MODEL = { ...SETTING_FIELDS.transcribeModel, about: "Speech model, if not that of the settings" } as const;

export const TRANSCRIBE = { transcribe: { kind: "flag", about: "Turn voice messages into text" } } as const;

export const TRANSCRIBE_INPUT = {
  ...MESSAGE_INPUT,
  model: { ...MODEL, about: "Hear it anew with this model, replacing the stored text" },
} as const;

export const SPEECH_ACTIONS = [
  readAction({
    name: "messages.transcribe",
    summary: "Turn a voice message into text, on this machine",
    examples: ["messages transcribe Ольга <voice>"],
    input: TRANSCRIBE_INPUT,
    load: async () => (await import("./transcribe.ts")).transcribeMessage,
  }),
] as const;
