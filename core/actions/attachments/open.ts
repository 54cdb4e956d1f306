/** An attachment in a form that a model can take in: a picture, a text, or its own fields. */
import { buffer } from "node:stream/consumers";
import { badInput } from "../../errors.ts";
import { photoType } from "../../media/kind.ts";
import type { ShownAttachment } from "../../view/values.ts";
import type { ArchiveContext } from "../context.ts";
import { fetchAttachment, type FileSource, type HeldAttachment } from "./attachments.ts";

export interface OpenedAttachment {
  attachment: ShownAttachment;
  number: number;
  /** How many attachments the message has. */
  count: number;
  image?: { mediaType: string; base64: string };
  text?: string;
}

/** In base64 this stays under what models accept for one picture. */
const MAX_BYTES = 3 * 2 ** 20;

function asText(bytes: Uint8Array): string | undefined {
  try {
    return bytes.includes(0) ? undefined : new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

export async function readAttachment(
  context: ArchiveContext,
  source: FileSource,
  held: HeldAttachment,
): Promise<Pick<OpenedAttachment, "image" | "text">> {
  const { attachment } = held;
  const download = `Save it with \`${context.profile.command} messages download\`.`;
  if (attachment.kind === "video") throw badInput("A video cannot be opened here.", download);
  if (attachment.kind !== "photo" && attachment.kind !== "sticker" && attachment.kind !== "file") return {};
  if (attachment.kind === "file" && (attachment.size ?? 0) > MAX_BYTES) {
    throw badInput("The file is over 3 MiB, too large to open here.", download);
  }
  const bytes = await fetchAttachment(context, source, held, MAX_BYTES, (file) => buffer(file.bytes));
  const mediaType = photoType(bytes);
  if (mediaType) return { image: { mediaType, base64: bytes.toString("base64") } };
  const text = attachment.kind === "file" ? asText(bytes) : undefined;
  if (text === undefined) throw badInput("The attachment is neither a picture nor UTF-8 text.", download);
  return { text };
}
