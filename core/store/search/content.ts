/** What a search can see of a message. A reply's quotation is left out: the message it quotes is found instead. */
import type { Attachment } from "../../model.ts";
import type { TextRange } from "../codes.ts";
import type { Content } from "../message-row.ts";
import { type Feature, FEATURES } from "./features.ts";

const ADDRESS = /https?:\/\/|www\./i;
const MEDIA: readonly string[] = ["photo", "video", "file", "voice"];

/** A text, with the same text as an agent is shown it. */
export interface Passage {
  text: string;
  masked: string;
}

export function passagesOf(message: Content, masked: Content): Passage[] {
  const texts = textsOf(message);
  const shown = masked === message ? texts : textsOf(masked);
  return texts.map((text, place) => ({ text, masked: shown[place]! }));
}

export function isMasked({ text, masked }: Passage, { from, length }: TextRange): boolean {
  return text !== masked && text.slice(from, from + length) !== masked.slice(from, from + length);
}

function textsOf(message: Content): string[] {
  const texts = ownTexts(message);
  if (message.forwarded) texts.push(...ownTexts(message.forwarded));
  if (message.transcript) texts.push(message.transcript);
  return texts;
}

export function featuresOf(message: Content): Feature[] {
  return message.forwarded
    ? [...ownFeatures(message), "forward", ...ownFeatures(message.forwarded)]
    : ownFeatures(message);
}

function ownTexts({ text, markup, attachments }: Content): string[] {
  if (!markup && attachments.length === 0) return [text];
  const texts = [text, ...(markup ?? []).map(({ url }) => url), ...attachments.flatMap(attachmentTexts)];
  return texts.filter((part) => part !== undefined);
}

function attachmentTexts(attachment: Attachment): (string | undefined)[] {
  switch (attachment.kind) {
    case "file":
    case "contact":
      return [attachment.name];
    case "link":
      return [attachment.url, attachment.title, attachment.description];
    case "poll":
      return [attachment.title, ...attachment.answers.map(({ text }) => text)];
    case "event":
      return [attachment.title];
    default:
      return [];
  }
}

function ownFeatures({ text, markup, attachments }: Content): Feature[] {
  const features: Feature[] = ADDRESS.test(text) || markup?.some(({ url }) => url) ? ["link"] : [];
  for (const { kind } of attachments) {
    features.push(...FEATURES.filter((feature) => feature === kind));
    if (MEDIA.includes(kind)) features.push("attachment");
  }
  return features;
}
