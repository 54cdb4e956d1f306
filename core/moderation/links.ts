/** Finds the links in a message, wherever they sit. */
import type { MessageContent } from "../model.ts";
import { undisguised } from "./words.ts";

/** Without a scheme, only these endings make a link: `отчет.pdf` and a missing space after a full stop do not. */
const ZONES = "ru|su|рф|by|kz|ua|uz|com|net|org|info|biz|io|me|cc|co|gg|ly|to|tv|ws|app|dev|pro|top|xyz|site|shop|" +
  "store|club|online|link|click|live|space|fun|win|bet|vip";
const HOST = String.raw`(?:[\p{L}\d-]{1,63}\.){1,8}(?:${ZONES})(?![\p{L}\d@-]|\.[\p{L}\d])`;
const LINK = new RegExp(
  String.raw`(?:https?://|(?<![\p{L}\d])www\.)[^\s<>"«»,]+|(?<![\p{L}\d@.-])${HOST}(?:/[^\s<>"«»,]*)?`,
  "giu",
);
const INVITE =
  /^(?:max\.ru\/join\/|(?:t|telegram)\.me\/(?:\+|joinchat\/)|vk\.me\/join\/|discord\.com\/invite\/|(?:chat\.whatsapp\.com|invite\.viber\.com|discord\.gg)\/.)/i;

/** The Bot API gives a mention of a person as a link of this form. */
const MENTION = /^max:\/\/user\/\d+$/;

export interface Link {
  host: string;
  /** The host without `www.`, and the path. */
  address: string;
  isInvite: boolean;
}

export function parseLink(text: string): Link | undefined {
  const url = /^[a-z]+:\/\//i.test(text) ? text : `https://${text}`;
  if (!URL.canParse(url)) return undefined;
  const { hostname, pathname } = new URL(url);
  const host = hostname.replace(/^www\.|\.$/g, "");
  const address = host + pathname;
  return { host, address, isInvite: INVITE.test(address) };
}

export function linksIn({ text, markup = [], attachments }: MessageContent): Link[] {
  const typed = (undisguised(text).match(LINK) ?? []).map((link) => link.replace(/[.!?:;)\]]{1,9}$/, ""));
  const attached = attachments.flatMap((attachment) => {
    if (attachment.kind === "keyboard") return attachment.buttons.flat().map((button) => button.url);
    return attachment.kind === "link" ? [attachment.url] : [];
  });
  return [...typed, ...markup.map((range) => range.url), ...attached]
    .flatMap((url) => (url === undefined || MENTION.test(url) ? undefined : parseLink(url)) ?? []);
}
