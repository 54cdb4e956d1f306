import { SENDING_ACTIONS } from "../../core/actions/sending/declarations.ts";
import type { Area } from "../command.ts";

export const SENDING_AREA: Area = {
  actions: SENDING_ACTIONS,
  renderers: async () => (await import("../render/sending.ts")).renderers,
};
