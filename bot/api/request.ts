import { badInput } from "../../core/errors.ts";
import { conform } from "./conform.ts";
import { type JsonObject, writeJson } from "./json.ts";
import { operation, type OperationId } from "./operations.ts";

/** An operation with its parameters by their wire names, and its body. */
export interface Call<Id extends OperationId = OperationId> {
  id: Id;
  parameters?: JsonObject;
  body?: unknown;
}

export interface HttpRequest {
  method: string;
  path: string;
  body?: string;
}

/** Pairs of which exactly one is needed. MAX does not say which wins when it gets both. */
const EITHER: Partial<Record<OperationId, [string, string]>> = {
  sendMessage: ["chat_id", "user_id"],
  getMessages: ["chat_id", "message_ids"],
};

export function kebabCase(name: string): string {
  return name.replace(/_|(?=[A-Z])/g, "-").toLowerCase();
}

/** Checks a call against the table and writes it out. Nothing reaches MAX any other way. */
export function toRequest({ id, parameters = {}, body }: Call): HttpRequest {
  const declared = operation(id);
  const help = `See \`max bot api ${kebabCase(id)} --help\`.`;
  const either = EITHER[id];
  if (either && either.filter((name) => parameters[name] !== undefined).length !== 1) {
    throw badInput(`Give exactly one of --${either.map(kebabCase).join(" and --")}.`, help);
  }
  let [method, path] = declared.call.split(" ") as [string, string];
  const query: string[] = [];
  for (const [name, { shape, required }] of Object.entries(declared.parameters ?? {})) {
    const flag = `--${kebabCase(name)}`;
    if (parameters[name] === undefined) {
      if (required) throw badInput(`${flag} is required.`, help);
      continue;
    }
    const value = [conform(parameters[name], shape, flag)].flat().map((item) => encodeURIComponent(String(item)))
      .join();
    if (path.includes(`{${name}}`)) path = path.replace(`{${name}}`, value);
    else query.push(`${name}=${value}`);
  }
  if (query.length > 0) path += `?${query.join("&")}`;
  if (!declared.body) return { method, path };
  if (body === undefined) throw badInput("This operation needs a body.", `Give --body or --body-file. ${help}`);
  return { method, path, body: writeJson(conform(body, declared.body, "body") as object) };
}
