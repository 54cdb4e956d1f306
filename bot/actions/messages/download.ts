import {
  attachmentsOf,
  type FileSource,
  type HeldAttachment,
  pickAttachments,
  saveAttachments,
  type SavedAttachment,
} from "../../../core/actions/attachments/attachments.ts";
import { type OpenedAttachment, readAttachment } from "../../../core/actions/attachments/open.ts";
import type { List } from "../../../core/actions/list.ts";
import type { InputOf } from "../../../core/input/fields.ts";
import { needed, objectOf, textOf } from "../../records/fields.ts";
import { ask, type BotContext } from "../context.ts";
import { findMessage } from "../find.ts";
import type { ATTACHMENT_INPUT } from "./declarations.ts";
import { fileHosts } from "./file-hosts.ts";

type Input = InputOf<typeof ATTACHMENT_INPUT>;

const VIDEO_HEIGHTS = [1080, 720, 480, 360, 240, 144];

async function linkOf(context: BotContext, { attachment }: HeldAttachment): Promise<string> {
  if (attachment.kind !== "video") {
    return needed("url" in attachment ? attachment.url : undefined, "the file's address");
  }
  const urls = objectOf((await ask(context, "getVideoAttachmentDetails", { videoToken: attachment.id })).urls);
  return needed(VIDEO_HEIGHTS.map((height) => textOf(urls[`mp4_${height}`])).find(Boolean), "an MP4 of the video");
}

export function botFiles(context: BotContext): FileSource {
  return { ...fileHosts(context), linkOf: (held) => linkOf(context, held) };
}

export async function downloadMessage(context: BotContext, input: Input): Promise<List<SavedAttachment>> {
  const source = botFiles(context);
  const message = await findMessage(context, input.chat, input.message);
  return await saveAttachments(context, source, pickAttachments(context.view, message, input.number));
}

export async function openAttachment(context: BotContext, input: Input): Promise<OpenedAttachment> {
  const { view } = context;
  const source = botFiles(context);
  const message = await findMessage(context, input.chat, input.message);
  const held = pickAttachments(view, message, input.number)[0]!;
  const count = attachmentsOf(view, message).length;
  return { attachment: held.shown, number: held.number, count, ...await readAttachment(context, source, held) };
}
