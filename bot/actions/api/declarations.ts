/** `bot api <operation>`: one action for each row of the table. */
import type { Action } from "../../../core/actions/action.ts";
import { badInput } from "../../../core/errors.ts";
import { type Field, kebabCase } from "../../../core/input/fields.ts";
import { jsonFault } from "../../../core/input/json-fault.ts";
import { type JsonObject, parseExactly } from "../../api/json.ts";
import { operation, type OperationId, OPERATIONS, type Parameter, type WriteId } from "../../api/operations.ts";
import { type Call, checkCall, fieldName } from "../../api/request.ts";
import { outline } from "../../api/shapes.ts";
import { possibleWords, wordsOf } from "../../writes/words.ts";
import type { BotContext } from "../context.ts";
import { ALLOW_DANGEROUS, checkDeletion } from "../messages/declarations.ts";
import { EXAMPLES } from "./examples.ts";

function fieldOf({ shape, help, required }: Parameter): Field {
  const common = { about: help, required };
  switch (shape.type) {
    case "id":
      return { kind: "id", ...common };
    case "integer":
      return { kind: "integer", min: shape.min, max: shape.max, ...common };
    case "boolean":
      return { kind: "flag", ...common };
    case "choice":
      return { kind: "choice", choices: shape.values, ...common };
    case "list":
      return { kind: "id", list: true, ...common };
    default:
      return { kind: "text", ...common };
  }
}

function parseBody(text: string): unknown {
  try {
    return parseExactly(text);
  } catch (error) {
    throw badInput(`The body is ${jsonFault(text, error)}`, "Correct it. In a shell, put it in single quotes.");
  }
}

function callOf(id: OperationId, input: JsonObject): Call {
  const parameters = Object.keys(operation(id).parameters ?? {}).map((name) => [name, input[fieldName(name)]]);
  const body = typeof input.body === "string" ? parseBody(input.body) : undefined;
  return { id, parameters: Object.fromEntries(parameters), body };
}

function declare(id: OperationId): Action<BotContext> {
  const { call, summary, parameters = {}, body, write } = operation(id);
  const deletes = write?.word === "delete";
  const input: Record<string, Field> = {
    ...Object.fromEntries(Object.entries(parameters).map(([name, parameter]) => [fieldName(name), fieldOf(parameter)])),
    ...body && { body: { kind: "text", required: true, source: "stdin", about: `JSON: ${outline(body)}` } },
    ...deletes && ALLOW_DANGEROUS,
  };
  const declared: Omit<Action<BotContext>, "effect"> = {
    name: `api.${kebabCase(id)}`,
    summary: `${summary} (${call})`,
    examples: [`bot api ${kebabCase(id)} ${EXAMPLES[id]}`.trim()],
    input,
    check(input: JsonObject) {
      checkCall(callOf(id, input));
      if (deletes) checkDeletion(input);
    },
    async load() {
      const { callOperation } = await import("./call.ts");
      return (context, input: JsonObject, write) => callOperation(context, callOf(id, input), write);
    },
  };
  if (!write) return { ...declared, effect: "read" };
  return {
    ...declared,
    effect: "write",
    words: possibleWords(id as WriteId),
    wordsFor: (input: JsonObject) => wordsOf(id as WriteId, callOf(id, input).body),
    kind: write.target === "none" ? "account" : undefined,
    target: "chatId",
    destructive: deletes || id === "leaveChat" || id === "removeMember",
  };
}

export const API_ACTIONS = (Object.keys(OPERATIONS) as OperationId[]).map(declare);
