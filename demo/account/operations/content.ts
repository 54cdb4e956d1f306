/** The text, styles and attachments of an outgoing message. */
import { demand } from "../refusal.ts";
import { between, bin, id, list, oneOf, optional, shape, str, tagged, unsigned } from "../wire/checks.ts";
import { attachmentOf, poll } from "../world/attachments.ts";
import type { Attachment, Element, World } from "../world/types.ts";
import { processedUpload, uploadedPhoto } from "./media.ts";
import type { Context } from "./operation.ts";

const STYLES = "STRONG EMPHASIZED STRIKETHROUGH MONOSPACED UNDERLINE LINK HEADING QUOTE CODE USER_MENTION ANIMOJI";

export const elements = list(shape({
  type: oneOf(...STYLES.split(" ")),
  from: unsigned,
  length: unsigned,
  attributes: optional(shape({ url: str })),
  entityId: optional(id),
}));

export const pollFields = {
  _type: oneOf("POLL"),
  title: str,
  answers: list(shape({ text: str }), 1),
  settings: between(0, 63),
};

export const outgoingAttachment = tagged("_type", {
  PHOTO: shape({ _type: oneOf("PHOTO"), photoToken: str }),
  FILE: shape({ _type: oneOf("FILE"), fileId: id }),
  VIDEO: shape({ _type: oneOf("VIDEO"), videoId: id, token: str, videoType: oneOf(0) }),
  AUDIO: shape({ _type: oneOf("AUDIO"), audioId: id, duration: unsigned, wave: bin, token: str }),
  POLL: shape(pollFields),
  CONTROL: shape({
    _type: oneOf("CONTROL"),
    event: oneOf("new"),
    chatType: oneOf("CHAT", "CHANNEL"),
    title: str,
    userIds: list(id),
  }),
});

type Outgoing = ReturnType<typeof outgoingAttachment>;

export function checkText(world: World, text: string, styles: Element[] = []): void {
  demand(text.length <= world.limits["max-msg-length"], "the text is too long");
  for (const { type, from = 0, length, attributes } of styles) {
    demand(length > 0 && from + length <= text.length, "an element lies outside the text");
    demand((type === "LINK") === (attributes !== undefined), "a LINK element, and no other, has a url");
  }
}

export function acceptAttachments(context: Context, sent: Outgoing[]): Attachment[] {
  demand(sent.length <= 1 || sent.every(({ _type }) => _type === "PHOTO"), "only photos may share a message");
  return sent.map((attachment) => accept(context, attachment));
}

function accept(context: Context, sent: Outgoing): Attachment {
  demand(sent._type !== "CONTROL", "a new chat takes no chatId");
  switch (sent._type) {
    case "PHOTO":
      return attachmentOf.photo(uploadedPhoto(context, sent.photoToken).id);
    case "FILE": {
      const { id, name, size } = processedUpload(context, "file", sent.fileId);
      return attachmentOf.file(id, name, size);
    }
    case "VIDEO":
      return attachmentOf.video(processedUpload(context, "video", sent.videoId, sent.token).id);
    case "AUDIO":
      demand(sent.wave.length === 80 && sent.wave.every((level) => level <= 127), "wave must be 80 bytes of 0-127");
      return attachmentOf.voice(
        processedUpload(context, "voice", sent.audioId, sent.token).id,
        sent.duration,
        sent.wave,
      );
    case "POLL":
      return poll(context.world, sent.title, sent.answers.map(({ text }) => text), sent.settings);
  }
}
