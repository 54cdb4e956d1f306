import { STORE_ACTIONS } from "../../core/actions/store/declarations.ts";
import type { Area } from "../command.ts";

export const STORE_AREA: Area = {
  actions: STORE_ACTIONS,
  renderers: async () => (await import("../render/store.ts")).renderers,
};
