import { MODERATION_ACTIONS } from "../../core/actions/moderation/declarations.ts";
import type { Area } from "../command.ts";

export const MODERATION_AREA: Area = {
  actions: MODERATION_ACTIONS,
  renderers: async () => (await import("../render/moderation.ts")).renderers,
};
