import { REVIEW_ACTIONS } from "../../core/actions/review/declarations.ts";
import type { Area } from "../command.ts";

export const REVIEW_AREA: Area = {
  actions: REVIEW_ACTIONS,
  renderers: async () => (await import("../render/review.ts")).renderers,
};
