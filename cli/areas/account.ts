import { OWN_ACCOUNT_ACTIONS } from "../../core/actions/account/declarations.ts";
import type { Area } from "../command.ts";

export const ACCOUNT_AREA: Area = {
  actions: OWN_ACCOUNT_ACTIONS,
  renderers: async () => (await import("../render/account.ts")).renderers,
};
