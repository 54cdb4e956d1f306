import { OWN_ACCOUNT_ACTIONS } from "./account/declarations.ts";
import { ATTACHMENT_ACTIONS } from "./attachments/declarations.ts";
import { CHAT_ACTIONS } from "./chats/declarations.ts";
import { CONTACT_ACTIONS } from "./contacts/declarations.ts";
import { JOURNAL_ACTIONS } from "./journal/declarations.ts";
import { MESSAGE_ACTIONS } from "./messages/declarations.ts";
import { MODERATION_ACTIONS } from "./moderation/declarations.ts";
import { POLL_ACTIONS } from "./polls/declarations.ts";
import { REACTION_ACTIONS } from "./reactions/declarations.ts";
import { REVIEW_ACTIONS } from "./review/declarations.ts";
import { SENDING_ACTIONS } from "./sending/declarations.ts";
import { SPEECH_ACTIONS } from "./speech/declarations.ts";
import { STORE_ACTIONS } from "./store/declarations.ts";
import { WATCH_ACTIONS } from "./watch/declarations.ts";

/** Everything that a caller can ask of an account, through any interface. */
export const ACCOUNT_ACTIONS = [
  ...MESSAGE_ACTIONS,
  ...REVIEW_ACTIONS,
  ...WATCH_ACTIONS,
  ...SENDING_ACTIONS,
  ...ATTACHMENT_ACTIONS,
  ...REACTION_ACTIONS,
  ...POLL_ACTIONS,
  ...SPEECH_ACTIONS,
  ...STORE_ACTIONS,
  ...CHAT_ACTIONS,
  ...MODERATION_ACTIONS,
  ...CONTACT_ACTIONS,
  ...OWN_ACCOUNT_ACTIONS,
  ...JOURNAL_ACTIONS,
] as const;
