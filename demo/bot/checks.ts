/** What the stand-in accepts. Integers must arrive as bare JSON numbers, and an unknown field is refused. */
import type { Check } from "./call.ts";
import type { Json } from "./state.ts";

export const INTEGER = /^-?\d{1,19}$/;
export const FLAG = /^(true|false)$/;
export const COUNT = /^([1-9]\d?|100)$/;
export const ANY = /\S/;

export const isInteger: Check = (value) => typeof value === "bigint";
export const isFlag: Check = (value) => typeof value === "boolean";
const isNumber: Check = (value) => isInteger(value) || typeof value === "number";
const isRecord = (value: unknown): value is Json => typeof value === "object" && !!value && !Array.isArray(value);

export const oneOf = (...values: string[]): Check => (value) => values.includes(value as string);

export const string = (min = 0, max = Infinity): Check => (value) =>
  typeof value === "string" && [...value].length >= min && [...value].length <= max;

export const array = (item: Check, max = Infinity): Check => (value) =>
  Array.isArray(value) && value.length <= max && value.every(item);

/** `!` ends the name of a required field; the others may be null. */
export const fields = (checks: Record<string, Check>): Check => (value) =>
  isRecord(value) &&
  Object.keys(value).every((name) => Object.hasOwn(checks, name) || Object.hasOwn(checks, `${name}!`)) &&
  Object.entries(checks).every(([name, check]) =>
    name.endsWith("!") ? check(value[name.slice(0, -1)]) : (value[name] ?? null) === null || check(value[name])
  );

const byType = (common: Record<string, Check>, types: Record<string, Record<string, Check>>): Check => (value) =>
  Object.entries(types).some(([type, own]) => fields({ "type!": oneOf(type), ...common, ...own })(value));

const isButton = byType({ "text!": string(1, 128), intent: string() }, {
  callback: { "payload!": string(0, 1024) },
  clipboard: { "payload!": string(0, 1024) },
  link: { "url!": string(0, 2048) },
  message: {},
  request_contact: {},
  request_geo_location: { quick: isFlag },
  open_app: { "web_app!": string(), contact_id: isInteger, payload: (value) => /^[\w-]{0,512}$/.test(String(value)) },
});

const isRow: Check = (row) =>
  array(isButton, 7)(row) &&
  ((row as Json[]).length <= 3 || !(row as Json[]).some(({ type }) => /^(link|open_app|request_)/.test(String(type))));

const token = fields({ "token!": string(1) });

export const isPhoto = fields({
  url: string(1),
  token: string(1),
  photos: (value) => isRecord(value) && Object.values(value).every(token),
});

const isAttachment = byType({}, {
  image: { "payload!": isPhoto },
  video: { "payload!": token },
  audio: { "payload!": token },
  file: { "payload!": token },
  sticker: { "payload!": fields({ "code!": string() }) },
  contact: { "payload!": fields({ name: string(), contact_id: isInteger, vcf_info: string(), vcf_phone: string() }) },
  inline_keyboard: { "payload!": fields({ "buttons!": (rows) => array(isRow, 30)(rows) && (rows as []).length > 0 }) },
  location: { "latitude!": isNumber, "longitude!": isNumber },
  share: { "payload!": fields({ url: string(1), token: string() }) },
});

const written = { text: string(), format: oneOf("markdown", "html") };

export const isNewComment = fields({ ...written, link: fields({ "type!": oneOf("reply"), "mid!": string() }) });

export const isNewMessage = fields({
  ...written,
  attachments: array(isAttachment),
  link: fields({ "type!": oneOf("reply", "forward"), "mid!": string() }),
  notify: isFlag,
});
