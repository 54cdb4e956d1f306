import type { Area } from "../command.ts";
import { ACCOUNT_AREA } from "./account.ts";
import { AGENTS_AREA } from "./agents.ts";
import { CHATS_AREA } from "./chats.ts";
import { COMPLETION_AREA } from "./completion.ts";
import { CONTACTS_AREA } from "./contacts.ts";
import { DIAGNOSTICS_AREA } from "./diagnostics.ts";
import { JOURNAL_AREA } from "./journal.ts";
import { MESSAGES_AREA } from "./messages.ts";
import { META_AREA } from "./meta.ts";
import { MODERATION_AREA } from "./moderation.ts";
import { POLICY_AREA } from "./policy.ts";
import { REVIEW_AREA } from "./review.ts";
import { SENDING_AREA } from "./sending.ts";
import { SERVER_AREA } from "./server.ts";
import { SESSION_AREA } from "./session.ts";
import { SPEECH_AREA } from "./speech.ts";
import { STORE_AREA } from "./store.ts";
import { WATCH_AREA } from "./watch.ts";

/** In the order of the help. */
export const AREAS: readonly Area[] = [
  MESSAGES_AREA,
  REVIEW_AREA,
  WATCH_AREA,
  SENDING_AREA,
  SPEECH_AREA,
  STORE_AREA,
  CHATS_AREA,
  MODERATION_AREA,
  CONTACTS_AREA,
  ACCOUNT_AREA,
  JOURNAL_AREA,
  SESSION_AREA,
  AGENTS_AREA,
  POLICY_AREA,
  SERVER_AREA,
  DIAGNOSTICS_AREA,
  COMPLETION_AREA,
  META_AREA,
];
