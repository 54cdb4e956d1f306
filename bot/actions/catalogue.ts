import { JOURNAL_ACTIONS } from "../../core/actions/journal/declarations.ts";
import { API_ACTIONS } from "./api/declarations.ts";
import { CHAT_ACTIONS } from "./chats/declarations.ts";
import { COMMENT_ACTIONS } from "./comments/declarations.ts";
import { MESSAGE_ACTIONS } from "./messages/declarations.ts";
import { MODERATION_ACTIONS } from "./moderation/declarations.ts";
import { SETUP_ACTIONS } from "./setup/declarations.ts";
import { STORE_ACTIONS } from "./store/declarations.ts";
import { WATCH_ACTIONS } from "./watch/declarations.ts";

/** Everything that a caller can ask of a bot, through any interface. */
export const BOT_ACTIONS = [
  ...MESSAGE_ACTIONS,
  ...WATCH_ACTIONS,
  ...CHAT_ACTIONS,
  ...MODERATION_ACTIONS,
  ...COMMENT_ACTIONS,
  ...SETUP_ACTIONS,
  ...STORE_ACTIONS,
  ...JOURNAL_ACTIONS,
  ...API_ACTIONS,
] as const;
