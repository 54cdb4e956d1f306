import type { Attachment, Button } from "../../core/model.ts";
import { asNumber, present } from "../../core/protocol/values.ts";
import type { JsonObject } from "../api/json.ts";
import { readPerson } from "./chats.ts";
import { objectOf, objectsOf, textOf } from "./fields.ts";

function readButton({ type, text, payload, url }: JsonObject): Button {
  return present({ type: textOf(type) ?? "", text: textOf(text) ?? "", payload: textOf(payload), url: textOf(url) });
}

function read(attachment: JsonObject): Attachment {
  const payload = objectOf(attachment.payload);
  const url = textOf(payload.url);
  const id = textOf(payload.token);
  switch (attachment.type) {
    case "image":
      return { kind: "photo", id: textOf(payload.photo_id), url };
    case "video": {
      const seconds = asNumber(attachment.duration);
      const [width, height] = [asNumber(attachment.width), asNumber(attachment.height)];
      return { kind: "video", id, url, width, height, durationMs: seconds && seconds * 1000 };
    }
    case "audio":
      return { kind: "voice", id, url };
    case "file":
      return { kind: "file", id, url, name: textOf(attachment.filename), size: asNumber(attachment.size) };
    case "sticker":
      return { kind: "sticker", id: textOf(payload.code), url };
    case "share":
      return { kind: "link", url, title: textOf(attachment.title), description: textOf(attachment.description) };
    case "contact": {
      const person = readPerson(payload.max_info);
      const cardName = textOf(payload.vcf_info)?.match(/^FN[^:\n]*:(.+)$/m)?.[1];
      return { kind: "contact", personId: person?.id, name: person?.name ?? cardName };
    }
    case "location":
      return { kind: "location", latitude: asNumber(attachment.latitude), longitude: asNumber(attachment.longitude) };
    case "inline_keyboard": {
      const rows = Array.isArray(payload.buttons) ? payload.buttons : [];
      return { kind: "keyboard", buttons: rows.map((row) => objectsOf(row).map(readButton)) };
    }
    default:
      return { kind: "unknown", type: textOf(attachment.type) ?? "" };
  }
}

export function readAttachment(attachment: JsonObject): Attachment {
  return present(read(attachment));
}
