import { parse, parseNumberAndBigInt, stringify } from "lossless-json";
import { type Call, invalid, type Readings, refuse, type Route } from "./call.ts";
import { chatRoutes } from "./chats.ts";
import { eventRoutes } from "./events.ts";
import { messageRoutes } from "./messages.ts";
import { type Json, OWN_ORIGIN } from "./state.ts";
import { uploadRoutes } from "./uploads.ts";

const ROUTES = [...chatRoutes, ...messageRoutes, ...uploadRoutes, ...eventRoutes].map((route) => {
  const source = route.call.replace(/\{(chatId|userId)\}/g, "(?<$1>-?\\d+)").replace(/\{(\w+)\}/g, "(?<$1>[\\w.-]+)");
  return { ...route, pattern: new RegExp(`^${source}$`) };
});

export function findRoute(method: string, url: URL): Route & { pattern: RegExp } | undefined {
  return ROUTES.find(({ pattern }) => pattern.test(`${method} ${url.pathname}`));
}

function readBody(route: Route, text: string, contentType = ""): Json {
  if (!route.body) return text === "" ? {} : invalid("This method takes no body");
  let body: unknown;
  try {
    body = parse(text, null, parseNumberAndBigInt);
  } catch {
    invalid("The body is not JSON");
  }
  return contentType.startsWith("application/json") && route.body(body) ? body as Json : invalid("Invalid body");
}

/** The route of a request with its checked parameters and body. */
export function readRequest(
  method: string,
  url: URL,
  text: string,
  contentType?: string,
): { route: Route } & Pick<Call, "args" | "body"> {
  const route = findRoute(method, url) ?? refuse(404, "method.not.found", `Path ${url.pathname} is not recognized`);
  const { query = {} } = route;
  const given = Object.fromEntries(url.searchParams);
  for (const [name, value] of Object.entries(given)) {
    if (!(query[name] ?? query[`${name}!`])?.test(value)) invalid(`Invalid parameter ${name}`);
  }
  const missing = Object.keys(query).find((name) => name.endsWith("!") && !(name.slice(0, -1) in given));
  if (missing) invalid(`Missing parameter ${missing}`);
  const args = { ...given, ...route.pattern.exec(`${method} ${url.pathname}`)!.groups };
  return { route, args, body: readBody(route, text, contentType) };
}

const INTEGER_FIELD = /^((chat|user|owner|photo|inviter|admin|bot)_id|(failed_)?user_ids|seq)$/;

/** Writes ids as the bare 64-bit numbers that MAX sends. */
export function writeAnswer(answer: object, origin: string, { emptyFields }: Readings): string {
  const bare = (value: unknown): unknown => Array.isArray(value) ? value.map(bare) : value && BigInt(value as string);
  const written = (key: string, value: unknown) => {
    const isEmpty = value === null || (Array.isArray(value) && value.length === 0);
    if (isEmpty && emptyFields === "omitted") return undefined;
    return INTEGER_FIELD.test(key) ? bare(value) : value;
  };
  return stringify(answer, written)!.replaceAll(OWN_ORIGIN, origin);
}
