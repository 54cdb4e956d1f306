import { MODEL, SPEECH_ACTIONS } from "../../core/actions/speech/declarations.ts";
import { type Area, command } from "../command.ts";

export const DOWNLOAD_INPUT = { model: { ...MODEL, positional: true } } as const;

export const ENGINE_INPUT = {
  model: { ...MODEL, positional: true, required: true },
  folder: { kind: "text", about: "Where its files are", positional: true, required: true },
} as const;

const load = () => import("../commands/models.ts");

export const SPEECH_AREA: Area = {
  actions: SPEECH_ACTIONS,
  renderers: async () => (await import("../render/speech.ts")).renderers,
  commands: [
    command({
      name: "models.audio.list",
      summary: "List the speech models, and which are on this machine",
      examples: ["models audio list"],
      input: {},
      load: async () => (await load()).listModels,
    }),
    command({
      name: "models.audio.download",
      summary: "Download a speech model, or check and repair it",
      examples: ["models audio download", "models audio download parakeet-v3"],
      input: DOWNLOAD_INPUT,
      load: async () => (await load()).fetchModel,
    }),
    command({
      name: "models.audio.engine",
      summary: "Be the child process that transcribes",
      examples: [],
      input: ENGINE_INPUT,
      unlisted: true,
      openToAgents: true,
      load: async () => (await load()).serveEngine,
    }),
  ],
};
