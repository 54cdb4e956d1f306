import type { STORE_ACTIONS } from "../../core/actions/store/declarations.ts";
import type { Renderers } from "../command.ts";

export const renderers: Renderers<typeof STORE_ACTIONS> = {};
