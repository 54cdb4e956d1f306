import { SPEECH_ACTIONS } from "../../core/actions/speech/declarations.ts";
import type { Area } from "../command.ts";

export const SPEECH_AREA: Area = {
  actions: SPEECH_ACTIONS,
  renderers: async () => (await import("../render/speech.ts")).renderers,
};
