import type { Signatures } from "../../core/actions/signatures.ts";
import type { BOT_ACTIONS } from "./catalogue.ts";

/** The raw operations are made from a table, and answer with whatever the Bot API sent. */
type RawOperation = { input: Record<string, unknown>; effect: "read" | "write"; result: unknown };

export type BotActions = Signatures<typeof BOT_ACTIONS> & Record<`api.${string}`, RawOperation>;
