import { badInput } from "../../core/errors.ts";
import { kebabCase } from "../../core/input/fields.ts";
import { conform } from "./conform.ts";
import { type JsonObject, writeJson } from "./json.ts";
import { operation, type OperationId } from "./operations.ts";

/** An operation with its parameters by their wire names, and its body. */
export interface Call<Id extends OperationId = OperationId> {
  id: Id;
  parameters?: JsonObject;
  body?: unknown;
}

/** In its wire form: no null, no unknown field, and each integer a bigint. */
export interface CheckedCall<Id extends OperationId = OperationId> extends Call<Id> {
  parameters: JsonObject;
  body: JsonObject;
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

/** `chat_id` as `chatId`. */
export function fieldName(parameter: string): string {
  return parameter.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
}

const flagOf = (parameter: string) => `--${kebabCase(fieldName(parameter))}`;

export function checkCall<Id extends OperationId>({ id, parameters: given = {}, body }: Call<Id>): CheckedCall<Id> {
  const declared = operation(id);
  const help = `See \`max bot api ${kebabCase(id)} --help\`.`;
  const either = EITHER[id];
  if (either && either.filter((name) => given[name] !== undefined).length !== 1) {
    throw badInput(`Give exactly one of ${either.map(flagOf).join(" and ")}.`, help);
  }
  const parameters: JsonObject = {};
  for (const [name, { shape, required }] of Object.entries(declared.parameters ?? {})) {
    if (given[name] !== undefined) parameters[name] = conform(given[name], shape, flagOf(name));
    else if (required) throw badInput(`${flagOf(name)} is required.`, help);
  }
  if (!declared.body) return { id, parameters, body: {} };
  if (body === undefined) throw badInput("This operation needs a body.", `Give --body or --body-file. ${help}`);
  return { id, parameters, body: conform(body, declared.body, "body") as JsonObject };
}

/** Checks a call against the table and writes it out. Nothing reaches MAX any other way. */
export function toRequest(call: Call): HttpRequest {
  const { id, parameters, body } = checkCall(call);
  let [method, path] = operation(id).call.split(" ") as [string, string];
  const query: string[] = [];
  for (const [name, given] of Object.entries(parameters)) {
    const value = [given].flat().map((item) => encodeURIComponent(String(item))).join();
    if (path.includes(`{${name}}`)) path = path.replace(`{${name}}`, value);
    else query.push(`${name}=${value}`);
  }
  if (query.length > 0) path += `?${query.join("&")}`;
  return operation(id).body ? { method, path, body: writeJson(body) } : { method, path };
}
