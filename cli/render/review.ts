import type { REVIEW_ACTIONS } from "../../core/actions/review/declarations.ts";
import type { Renderers } from "../command.ts";

export const renderers: Renderers<typeof REVIEW_ACTIONS> = {};
