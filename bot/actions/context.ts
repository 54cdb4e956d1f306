import { declarers } from "../../core/actions/action.ts";
import type { ArchiveContext } from "../../core/actions/context.ts";
import { badInput } from "../../core/errors.ts";
import { CHAT as ACCOUNT_CHAT, type Shape } from "../../core/input/fields.ts";
import type { BotClient } from "../api/client.ts";
import type { JsonObject } from "../api/json.ts";
import type { ReadId } from "../api/operations.ts";
import type { Memory } from "../memory.ts";

export interface BotContext extends ArchiveContext {
  memory: Memory;
  /** Absent with `--offline`, and for an action that needs only the archive. */
  api?: BotClient;
}

export const { readAction, writeAction } = declarers<BotContext>();

export const CHAT = { ...ACCOUNT_CHAT, about: "Chat id, user:<id>, or part of a title already seen" } as const;

/** An input that the account has too, with its help in the bot's words. */
export function reworded<S extends Shape>(shape: S, help: Partial<Record<keyof S, string>> = {}): S {
  const fields = Object.entries(shape).map(([name, field]) => {
    const usual = field.about === ACCOUNT_CHAT.about ? CHAT.about : field.about;
    return [name, { ...field, about: help[name] ?? usual }];
  });
  return Object.fromEntries(fields);
}

export function online({ api }: BotContext): BotClient {
  if (api) return api;
  throw badInput("The archive cannot answer this.", "Leave out --offline.");
}

export function ask(context: BotContext, id: ReadId, parameters: JsonObject = {}): Promise<JsonObject> {
  return online(context).read(id, parameters, context);
}
