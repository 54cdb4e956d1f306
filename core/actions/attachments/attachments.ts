/** Fetching and saving what a message carries, for an account or a bot. */
import { badInput, notFound } from "../../errors.ts";
import type { SavedFile } from "../../files.ts";
import { type Download, download } from "../../media/download.ts";
import type { Network } from "../../media/exchange.ts";
import { extensionFor } from "../../media/kind.ts";
import { byteProgress } from "../../media/progress.ts";
import type { Attachment, MessageRecord } from "../../model.ts";
import type { ShownAttachment } from "../../view/values.ts";
import type { View } from "../../view/view.ts";
import type { ArchiveContext } from "../context.ts";

export interface HeldAttachment {
  message: MessageRecord;
  /** From 1, counting on through what the message forwards. */
  number: number;
  /** As it is stored, with its link intact. */
  attachment: Attachment;
  /** As the caller may see it. */
  shown: ShownAttachment;
}

/** Where the bytes of attachments come from. */
export interface FileSource {
  network: Network;
  headers: Record<string, string>;
  /** Asked just before each download, since links expire. */
  linkOf(held: HeldAttachment): Promise<string>;
}

export interface SavedAttachment extends SavedFile {
  kind: Attachment["kind"];
}

/** The kinds that have bytes, each with its extension for when the host names no known type. */
const USUAL_EXTENSIONS: Partial<Record<Attachment["kind"], string>> = {
  photo: "jpg",
  video: "mp4",
  voice: "ogg",
  sticker: "webp",
  file: "bin",
};

export function hasBytes({ attachment }: HeldAttachment): boolean {
  return attachment.kind in USUAL_EXTENSIONS;
}

/** What was forwarded from a chat that the caller cannot see is not among them. */
export function attachmentsOf(view: View, message: MessageRecord): HeldAttachment[] {
  const { attachments, forwarded } = view.message(message);
  const stored = [...message.attachments, ...message.forwarded?.attachments ?? []];
  return [...attachments, ...forwarded?.attachments ?? []]
    .map((shown, at) => ({ message, number: at + 1, attachment: stored[at]!, shown }));
}

/** All of a message's attachments, or the one of that number. */
export function pickAttachments(view: View, message: MessageRecord, number: number | undefined): HeldAttachment[] {
  const all = attachmentsOf(view, message);
  if (all.length === 0) throw notFound(`Message ${message.id} has no attachments.`, "Check the message id.");
  if (number === undefined) return all;
  if (number <= all.length) return [all[number - 1]!];
  throw badInput(`Message ${message.id} has no attachment ${number}.`, `Give a number from 1 to ${all.length}.`);
}

export async function fetchAttachment<Result>(
  { signal, progress }: ArchiveContext,
  source: FileSource,
  held: HeldAttachment,
  maxBytes: number | undefined,
  use: (file: Download) => Promise<Result>,
): Promise<Result> {
  const { network, headers } = source;
  const link = await source.linkOf(held);
  const onProgress = byteProgress("Downloading", progress);
  return await download(link, { network, headers, signal, maxBytes, onProgress }, use);
}

function fileName({ message, number, shown }: HeldAttachment, mediaType: string | undefined): string {
  if (shown.kind === "file" && shown.name) return shown.name;
  const extension = extensionFor(mediaType) ?? USUAL_EXTENSIONS[shown.kind];
  return `${shown.kind}-${message.id}${number > 1 ? `-${number}` : ""}.${extension}`;
}

export function saveAttachment(
  context: ArchiveContext,
  source: FileSource,
  held: HeldAttachment,
  folder?: string,
): Promise<SavedAttachment> {
  return fetchAttachment(context, source, held, undefined, async ({ bytes, size, mediaType }) => {
    const saved = await context.save({ name: fileName(held, mediaType), folder, size, mediaType, bytes });
    return { kind: held.attachment.kind, ...saved };
  });
}

export async function saveAttachments(
  context: ArchiveContext,
  source: FileSource,
  picked: readonly HeldAttachment[],
): Promise<{ items: SavedAttachment[]; hasMore: boolean }> {
  const items: SavedAttachment[] = [];
  try {
    for (const held of picked.filter(hasBytes)) items.push(await saveAttachment(context, source, held));
  } catch (error) {
    for (const { path } of items) context.notice(`Saved before the failure: ${path}`);
    throw error;
  }
  if (items.length > 0) return { items, hasMore: false };
  throw notFound(
    "The message has no photo, video, file or voice message.",
    `\`${context.profile.command} messages show\` shows what it holds.`,
  );
}
