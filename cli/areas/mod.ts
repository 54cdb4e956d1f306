import { OWN_ACCOUNT_ACTIONS } from "../../core/actions/account/declarations.ts";
import { ATTACHMENT_ACTIONS } from "../../core/actions/attachments/declarations.ts";
import { CHAT_ACTIONS } from "../../core/actions/chats/declarations.ts";
import { CONTACT_ACTIONS } from "../../core/actions/contacts/declarations.ts";
import { JOURNAL_ACTIONS } from "../../core/actions/journal/declarations.ts";
import { POLL_ACTIONS } from "../../core/actions/polls/declarations.ts";
import { REACTION_ACTIONS } from "../../core/actions/reactions/declarations.ts";
import { REVIEW_ACTIONS } from "../../core/actions/review/declarations.ts";
import { SENDING_ACTIONS } from "../../core/actions/sending/declarations.ts";
import { WATCH_ACTIONS } from "../../core/actions/watch/declarations.ts";
import type { Area } from "../command.ts";
import { AGENTS_AREA } from "./agents.ts";
import { COMPLETION_AREA } from "./completion.ts";
import { DIAGNOSTICS_AREA } from "./diagnostics.ts";
import { MESSAGES_AREA } from "./messages.ts";
import { META_AREA } from "./meta.ts";
import { MODERATION_AREA } from "./moderation.ts";
import { POLICY_AREA } from "./policy.ts";
import { SERVER_AREA } from "./server.ts";
import { SESSION_AREA } from "./session.ts";
import { SPEECH_AREA } from "./speech.ts";
import { STORE_AREA } from "./store.ts";

/** In the order of the help. */
export const AREAS: readonly Area[] = [
  MESSAGES_AREA,
  { actions: REVIEW_ACTIONS, renderers: async () => (await import("../render/review.ts")).renderers },
  { actions: WATCH_ACTIONS, renderers: async () => (await import("../render/watch.ts")).renderers },
  { actions: SENDING_ACTIONS, renderers: async () => (await import("../render/sending.ts")).renderers },
  { actions: ATTACHMENT_ACTIONS, renderers: async () => (await import("../render/downloads.ts")).renderers },
  { actions: REACTION_ACTIONS, renderers: async () => (await import("../render/reactions.ts")).renderers },
  { actions: POLL_ACTIONS, renderers: async () => (await import("../render/polls.ts")).renderers },
  SPEECH_AREA,
  STORE_AREA,
  { actions: CHAT_ACTIONS, renderers: async () => (await import("../render/chats.ts")).renderers },
  MODERATION_AREA,
  { actions: CONTACT_ACTIONS, renderers: async () => (await import("../render/contacts.ts")).renderers },
  { actions: OWN_ACCOUNT_ACTIONS, renderers: async () => (await import("../render/account.ts")).renderers },
  { actions: JOURNAL_ACTIONS, renderers: async () => (await import("../render/journal.ts")).renderers },
  SESSION_AREA,
  AGENTS_AREA,
  POLICY_AREA,
  SERVER_AREA,
  DIAGNOSTICS_AREA,
  COMPLETION_AREA,
  META_AREA,
];
