/** The bot itself, and the two ways in which it gets events. Webhooks are only listed: nothing is ever posted. */
import { type Call, decline, DONE, refuse, type Route } from "./call.ts";
import { ANY, array, fields, INTEGER, string } from "./checks.ts";
import type { Json, State } from "./state.ts";

function commit(state: State, marker: number): void {
  state.marker += state.updates.splice(0, Math.max(0, marker - state.marker)).length;
}

async function poll({ state, args, readings, nextEvent }: Call): Promise<Json> {
  if (state.webhooks.length > 0) {
    return readings.pollWithWebhook === "empty" ? { updates: [], marker: null } : refuse(405, "not.allowed", "Webhook");
  }
  if (args.marker !== undefined) commit(state, Number(args.marker));
  else if (readings.withoutMarker === "latest") commit(state, state.marker + state.updates.length - 1);
  if (state.updates.length === 0) await nextEvent(Math.min(Number(args.timeout ?? 30), 30) * 1000);
  const batch = state.updates.slice(0, Math.min(Number(args.limit ?? 100), 100));
  const marker = state.marker + batch.length;
  if (!readings.redelivers) commit(state, marker);
  return {
    updates: batch.filter((update) => args.types?.split(",").includes(String(update.update_type)) ?? true),
    marker,
  };
}

export const eventRoutes: Route[] = [{
  id: "getMyInfo",
  call: "GET /me",
  answer: ({ state: { bot, description, commands } }) => ({ ...bot, description, commands }),
}, {
  id: "editMyCommands",
  call: "PATCH /me/commands",
  body: fields({ commands: array(fields({ "name!": string(1, 64), description: string(1, 128) }), 32) }),
  answer: ({ state, body }) => ({ commands: state.commands = body.commands as Json[] ?? state.commands }),
}, {
  id: "getSubscriptions",
  call: "GET /subscriptions",
  answer: ({ state }) => ({ subscriptions: state.webhooks }),
}, {
  id: "subscribe",
  call: "POST /subscriptions",
  body: fields({
    "url!": string(),
    update_types: array(string()),
    secret: (value) => /^[\w-]{5,256}$/.test(`${value}`),
  }),
  answer({ state, body }) {
    const url = String(body.url);
    if (!/^https:\/\/[a-z\d.-]+(:443)?(\/|$)/.test(url)) decline("A webhook needs HTTPS on port 443 and an ASCII host");
    const others = state.webhooks.filter((webhook) => webhook.url !== url);
    state.webhooks = [...others, { url, time: Date.now(), update_types: body.update_types }];
    return DONE;
  },
}, {
  id: "unsubscribe",
  call: "DELETE /subscriptions",
  query: { "url!": ANY },
  answer({ state, args }) {
    if (!state.webhooks.some(({ url }) => url === args.url)) decline("No such subscription");
    state.webhooks = state.webhooks.filter(({ url }) => url !== args.url);
    return DONE;
  },
}, {
  id: "getUpdates",
  call: "GET /updates",
  query: { limit: /^([1-9]\d{0,2}|1000)$/, timeout: /^([1-8]?\d|90)$/, marker: INTEGER, types: ANY },
  answer: poll,
}];
