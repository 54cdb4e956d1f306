import type { List } from "../../core/actions/list.ts";
import { MESSAGE_ACTIONS } from "../../core/actions/messages/declarations.ts";
import type { Message } from "../../core/view/values.ts";
import type { Area } from "../command.ts";

export const MESSAGES_AREA: Area = {
  actions: MESSAGE_ACTIONS,
  renderers: async () => (await import("../render/messages.ts")).renderers,
  extensions: {
    "messages.list": {
      input: { markRead: { kind: "flag", about: "Then mark the chat read, up to the last message shown" } },
      async after(cli, { markRead }, result) {
        const last = (result as List<Message>).items.at(-1);
        if (markRead && last) await cli.call("chats.mark-read", { chat: last.chatId, until: last.id });
      },
    },
  },
};
