import { PAGING } from "../../input/fields.ts";
import { type CallContext, declarers } from "../action.ts";

/** It needs only the state database, so accounts and bots share it. */
export const JOURNAL_ACTIONS = [
  declarers<CallContext>().readAction({
    name: "sends.list",
    summary: "Show the journal of attempted writes, newest first",
    examples: ["sends list"],
    input: PAGING,
    needs: "state",
    load: async () => (await import("./list.ts")).listSends,
  }),
] as const;
