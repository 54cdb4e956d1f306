import { MESSAGE_ACTIONS } from "../../core/actions/messages/declarations.ts";
import type { Area } from "../command.ts";

export const MESSAGES_AREA: Area = {
  actions: MESSAGE_ACTIONS,
  renderers: async () => (await import("../render/messages.ts")).renderers,
  extensions: {
    "messages.list": {
      flag: "markRead",
      about: "Then mark the chat read, up to the last message shown",
      before: async (cli) => (await import("../commands/mark-read.ts")).admitMark(cli),
      after: async (cli, shown) => (await import("../commands/mark-read.ts")).markShown(cli, shown),
    },
  },
};
