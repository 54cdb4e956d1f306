import type { MODERATION_ACTIONS } from "../../core/actions/moderation/declarations.ts";
import type { Renderers } from "../command.ts";

export const renderers: Renderers<typeof MODERATION_ACTIONS> = {};
