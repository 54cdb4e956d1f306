import { JOURNAL_ACTIONS } from "../../core/actions/journal/declarations.ts";
import type { Area } from "../command.ts";

export const JOURNAL_AREA: Area = {
  actions: JOURNAL_ACTIONS,
  renderers: async () => (await import("../render/journal.ts")).renderers,
};
