import type { WORDS } from "../profile/settings.ts";

/** A kind of write, as the `allow` setting names it. `unnamed` is in no `allow` list, so setting one refuses it. */
export type Word = typeof WORDS[number] | "unnamed";

/** What the owner is shown of a step, in a dry run and before saying yes. Any of it may be foreign text. */
export interface StepPreview {
  /** What will happen, such as "Send a message". */
  summary: string;
  chatId?: string;
  chatTitle?: string;
  /** The whole text that will leave. */
  text?: string;
  attachments?: { kind: string; name: string; size: number }[];
  /** Everything else that decides the effect: people, a forward's source and content, switches. */
  details?: Record<string, string>;
  /** When a scheduled message leaves. */
  leavesAt?: number;
}

/** One resolved change. An action adds whatever its `commit` needs. */
export interface Step extends StepPreview {
  /** A change to the account itself: it has no recipient and takes no slot. */
  kind?: "account";
  /** When they are fewer than the action's own. */
  words?: readonly Word[];
  /** How much of the hourly limit it takes. */
  slots: number;
  budget?: "moderation";
  /** Other ids of the same chat, any of which may be the listed one. */
  chatAliases?: readonly string[];
  /** The dialogs of the people it brings into a chat. With a recipient list, each must be on it. */
  dialogIds?: readonly string[];
  /** The id by which MAX tells a repeat from a new message. */
  sendId?: string;
}

export function previewOf({ summary, chatId, chatTitle, text, attachments, details, leavesAt }: Step): StepPreview {
  const files = attachments?.map(({ kind, name, size }) => ({ kind, name, size }));
  return { summary, chatId, chatTitle, text, attachments: files, details, leavesAt };
}
