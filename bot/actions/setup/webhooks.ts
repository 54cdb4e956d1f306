import type { Write } from "../../../core/actions/action.ts";
import type { List } from "../../../core/actions/list.ts";
import { badInput } from "../../../core/errors.ts";
import type { InputOf } from "../../../core/input/fields.ts";
import { asTime } from "../../../core/protocol/values.ts";
import { isoTime } from "../../../core/text/time.ts";
import { mainList } from "../../records/fields.ts";
import { perform } from "../../writes/perform.ts";
import { ask, type BotContext } from "../context.ts";
import type { WEBHOOK_INPUT } from "./declarations.ts";

export interface Webhook {
  url: string;
  /** Absent for all of them. */
  types?: string[];
  since?: string;
}

export async function listWebhooks(context: BotContext): Promise<List<Webhook>> {
  const items = mainList(await ask(context, "getSubscriptions"), "subscriptions").map(
    ({ url, update_types, time }) => {
      const since = asTime(time);
      const types = Array.isArray(update_types) ? update_types.map(String) : undefined;
      return { url: String(url), types, since: since === undefined ? undefined : isoTime(since) };
    },
  );
  return { items, hasMore: false };
}

/** MAX takes a host outside ASCII only as Punycode. Any other address stays as typed, since that is how it is removed. */
function inAscii(url: string): string {
  return /[^ -~]/.test(url) && URL.canParse(url) ? new URL(url).href : url;
}

export async function setWebhook(
  context: BotContext,
  input: InputOf<typeof WEBHOOK_INPUT>,
  write: Write,
): Promise<Webhook> {
  const { types, secret } = input;
  const url = inAscii(input.url);
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (parsed?.protocol !== "https:" || parsed.port !== "") {
    throw badInput("MAX posts only to https addresses on port 443.", "Give one such as https://example.com/max.");
  }
  await perform(context, write, { id: "subscribe", body: { url, update_types: types, secret } });
  if (secret === undefined) context.notice("Without --secret-stdin, anyone who learns the address can forge events.");
  return { url, types };
}

export async function deleteWebhook(context: BotContext, input: { url: string }, write: Write): Promise<Webhook> {
  const url = inAscii(input.url);
  await perform(context, write, { id: "unsubscribe", parameters: { url } });
  return { url };
}
