import { CHAT_ACTIONS } from "../../core/actions/chats/declarations.ts";
import type { Area } from "../command.ts";

export const CHATS_AREA: Area = {
  actions: CHAT_ACTIONS,
  renderers: async () => (await import("../render/chats.ts")).renderers,
};
