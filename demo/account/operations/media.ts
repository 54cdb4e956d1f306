/** Upload slots and download links. The bytes themselves go over HTTP. */
import type { Upload } from "../http/uploads.ts";
import { demand, refuse } from "../refusal.ts";
import { bool, id, oneOf, optional, str } from "../wire/checks.ts";
import { mediaPath } from "../world/attachments.ts";
import { findMessage, newId } from "../world/build.ts";
import { type Context, joinedChat, operation } from "./operation.ts";

const slotRequest = {
  count: oneOf(1),
  type: optional(oneOf(0, 2)),
  uploaderType: optional(oneOf(0, 1)),
  profile: optional(bool),
};

function openSlot({ world, slots, readings }: Context, kind: Upload["kind"], forProfile = false) {
  const id = newId(world);
  slots.set(id, { id, kind, forProfile, name: "", size: 0, sendsUntilReady: readings.notReadySends });
  return { id, url: `/upload/${id}?sig=${crypto.randomUUID()}`, token: `token-${id}` };
}

export function uploadedPhoto({ slots }: Context, token: string): Upload {
  const upload = slots.get(token.replace("token-", ""));
  demand(upload?.kind === "photo" && upload.sha256, "photoToken is not from an upload");
  return upload;
}

export function processedUpload({ slots }: Context, kind: Upload["kind"], id: string, token = `token-${id}`): Upload {
  const upload = slots.get(id);
  demand(upload?.kind === kind && token === `token-${id}`, `the attachment is not from a ${kind} slot`);
  if (!upload.sha256 || upload.sendsUntilReady-- > 0) {
    refuse(kind === "file" ? "attachment.not.ready" : "errors.process.attachment.video.not.ready");
  }
  return upload;
}

function downloadLink(context: Context, place: { chatId: string; messageId: string }, field: string, id: string) {
  const { world, readings: { forwardedMedia }, origin } = context;
  const outer = findMessage(joinedChat(world, place.chatId), place.messageId);
  const forwarded = forwardedMedia !== "original" && outer?.link?.type === "FORWARD" ? outer.link.message.attaches : [];
  if (![...outer?.attaches ?? [], ...forwarded].some((attachment) => attachment[field] === id)) refuse("not.found");
  return origin + mediaPath(id);
}

export const mediaOperations = [
  operation({
    opcode: 80,
    writes: true,
    request: slotRequest,
    answer: ({ profile }, context) => ({ url: openSlot(context, "photo", profile).url }),
  }),
  operation({
    opcode: 87,
    writes: true,
    request: slotRequest,
    answer(_request, context) {
      const { id, url, token } = openSlot(context, "file");
      return { info: [{ url, fileId: id, token }] };
    },
  }),
  operation({
    opcode: 82,
    writes: true,
    request: slotRequest,
    answer({ type, uploaderType }, context) {
      demand(type === 2 ? uploaderType === 1 : uploaderType === 0, "type and uploaderType do not agree");
      const { id, url, token } = openSlot(context, type === 2 ? "voice" : "video");
      return { info: [{ url, videoId: id, token }] };
    },
  }),
  operation({
    opcode: 88,
    request: { chatId: id, messageId: id, fileId: id },
    answer: (request, context) => ({ url: downloadLink(context, request, "fileId", request.fileId), unsafe: false }),
  }),
  operation({
    opcode: 83,
    request: { chatId: id, messageId: id, videoId: id, token: optional(str) },
    answer(request, context) {
      const link = downloadLink(context, request, "videoId", request.videoId);
      // Only the highest rendition is served, so that a wrong choice shows.
      const other = `${context.origin}/rendition`;
      return { MP4_480: other, MP4_1080: `${link}?srcAg=CHROME`, MP4_720: other, HLS: other, cache: true };
    },
  }),
  operation({
    opcode: 301,
    request: { chatId: id, messageId: id, audioId: id, token: optional(str) },
    answer: (request, context) => ({
      [context.readings.voiceLinkKey]: downloadLink(context, request, "audioId", request.audioId),
    }),
  }),
];
