import { WATCH_ACTIONS } from "../../core/actions/watch/declarations.ts";
import type { Area } from "../command.ts";

export const WATCH_AREA: Area = {
  actions: WATCH_ACTIONS,
  renderers: async () => (await import("../render/watch.ts")).renderers,
};
