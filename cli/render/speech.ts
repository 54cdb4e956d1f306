import type { SPEECH_ACTIONS } from "../../core/actions/speech/declarations.ts";
import type { Renderers } from "../command.ts";
import { block } from "../terminal/line.ts";

export const renderers: Renderers<typeof SPEECH_ACTIONS> = {
  "messages.transcribe"({ transcript }, out) {
    if (transcript) out.print(block(transcript, "", out.width));
    else out.note("No words were heard in it.");
  },
};
