import { readAction } from "../context.ts";

export const OWN_ACCOUNT_ACTIONS = [
  readAction({
    name: "account.show",
    summary: "Show whose account this is",
    examples: ["account show"],
    input: {},
    load: async () => (await import("./show.ts")).showAccount,
  }),
] as const;
