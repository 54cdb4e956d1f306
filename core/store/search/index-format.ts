/**
 * How messages lie in the FTS5 table. The index only narrows a search down: it may name too many messages, never too
 * few, and each hit is then checked against the message itself.
 */
import { CODES_VERSION } from "../codes.ts";
import { WORD_FORMS_VERSION } from "../word-forms/mod.ts";
import type { Feature } from "./features.ts";

export const INDEX_VERSION = `3.${WORD_FORMS_VERSION}.${CODES_VERSION}`;

/**
 * A row id is the message's four-second slot of time, followed by its `seq`. So the index gives the newest first for
 * free, a time filter is a range, and a hit leads straight to its row.
 */
const SLOT_MS = 4096;
const SEQ_BITS = 28n;
const LAST_SLOT = 2 ** 34;
export const SEQ_MASK = 2 ** Number(SEQ_BITS) - 1;

export function slotOf(time: number): number {
  return Math.min(Math.max(Math.floor(time / SLOT_MS), 0), LAST_SLOT);
}

export function rowIdOf(time: number, seq: number): bigint {
  return BigInt(slotOf(time)) << SEQ_BITS | BigInt(seq);
}

/** Facts about a message are tokens too. Each starts with a sign that no word has. */
export const tokens = {
  /** Every message has it, so that the newest can be read whatever their words. */
  any: "§a",
  chat: (key: number) => `§c${key}`,
  sender: (id: string) => `§s${id.replace(/\W|_/g, "·")}`,
  feature: (feature: Feature) => `§h${feature}`,
  /** A word of a one-time code, which an agent's query never asks for. */
  code: (word: string) => `¤${word}`,
  /** The index may hold words for it that a reader does not see: those of an earlier edit, or of a hidden chat. */
  loose: "§l",
};
