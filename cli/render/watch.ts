import type { WATCH_ACTIONS } from "../../core/actions/watch/declarations.ts";
import type { Renderers } from "../command.ts";

export const renderers: Renderers<typeof WATCH_ACTIONS> = {};
