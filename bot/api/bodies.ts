import { boolean, choice, id, list, map, number, object, text, variant } from "./shapes.ts";

export const TEXT_LIMIT = 4000;

export const ADMIN_RIGHTS = [
  "read_all_messages",
  "add_remove_members",
  "add_admins",
  "change_chat_info",
  "pin_message",
  "edit_link",
  "write",
  "edit",
  "delete",
  "can_call",
  "view_stats",
] as const;

const label = text({ min: 1, max: 128 });

const button = variant({
  callback: object({ text: label, payload: text({ max: 1024 }) }),
  clipboard: object({ text: label, payload: text({ max: 1024 }) }),
  link: object({ text: label, url: text({ max: 2048 }) }),
  message: object({ text: label }),
  request_contact: object({ text: label }),
  request_geo_location: object({ text: label }, { quick: boolean }),
  open_app: object({ text: label, web_app: text() }, {
    contact_id: id,
    payload: text({ max: 512, pattern: /^[\w-]*$/ }),
  }),
});

const photo = object({}, { url: text({ min: 1 }), token: text(), photos: map(object({ token: text() })) });
const uploaded = object({ payload: object({}, { token: text() }) });

const attachment = variant({
  image: object({ payload: photo }),
  video: uploaded,
  audio: uploaded,
  file: uploaded,
  sticker: object({ payload: object({ code: text() }) }),
  contact: object({ payload: object({}, { name: text(), contact_id: id, vcf_info: text(), vcf_phone: text() }) }),
  inline_keyboard: object({ payload: object({ buttons: list(list(button), { min: 1 }) }) }),
  location: object({ latitude: number, longitude: number }),
  share: object({ payload: object({}, { url: text({ min: 1 }), token: text() }) }),
});

export const comment = object({}, {
  text: text({ max: TEXT_LIMIT }),
  format: choice("markdown", "html"),
  link: object({ type: choice("forward", "reply"), mid: text() }),
});

export const message = object({}, { ...comment.optional, attachments: list(attachment), notify: boolean });

export const callbackAnswer = object({}, { message, notification: text() });

export const commands = object({}, {
  commands: list(object({ name: text({ min: 1, max: 64 }) }, { description: label }), { max: 32 }),
});

export const chatChanges = object({}, {
  title: text({ min: 1, max: 200 }),
  description: text({ max: 16_000 }),
  icon: photo,
  pin: text(),
  notify: boolean,
});

export const chatAction = object({
  action: choice("typing_on", "sending_photo", "sending_video", "sending_audio", "sending_file", "mark_seen"),
});

export const pin = object({ message_id: text() }, { notify: boolean });

export const admins = object({
  admins: list(
    object({ user_id: id, permissions: list(choice(...ADMIN_RIGHTS), { unique: true }) }, { alias: text() }),
  ),
});

export const newMembers = object({ user_ids: list(id, { max: 100 }) });

export const webhook = object({ url: text() }, {
  update_types: list(text(), { unique: true }),
  secret: text({ min: 5, max: 256, pattern: /^[\w-]*$/ }),
});
