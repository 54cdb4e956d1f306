import type { SPEECH_ACTIONS } from "../../core/actions/speech/declarations.ts";
import type { Renderers } from "../command.ts";

export const renderers: Renderers<typeof SPEECH_ACTIONS> = {};
