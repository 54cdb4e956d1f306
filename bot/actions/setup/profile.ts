import type { Write } from "../../../core/actions/action.ts";
import type { List } from "../../../core/actions/list.ts";
import type { Person } from "../../../core/view/values.ts";
import { readPerson } from "../../records/chats.ts";
import { needed, objectsOf, textOf } from "../../records/fields.ts";
import { perform } from "../../writes/perform.ts";
import { ask, type BotContext } from "../context.ts";

export interface MenuCommand {
  name: string;
  description?: string;
}

export async function me(context: BotContext): Promise<Person> {
  const { api, view, memory, archive } = context;
  if (api) memory.notePeople([needed(readPerson(await ask(context, "getMyInfo")), "the bot's id")]);
  return view.person(archive.people.get(view.selfId) ?? { id: view.selfId });
}

export async function listCommands(context: BotContext): Promise<List<MenuCommand>> {
  const items = objectsOf((await ask(context, "getMyInfo")).commands)
    .map(({ name, description }) => ({ name: String(name), description: textOf(description) }));
  return { items, hasMore: false };
}

function parseCommand(typed: string): MenuCommand {
  const [, name = "", description] = /^\s*\/?([^\s=]*)\s*=?(.*)$/s.exec(typed)!;
  return { name, description: description!.trim() || undefined };
}

export async function setCommands(
  context: BotContext,
  input: { commands?: string[] },
  write: Write,
): Promise<List<MenuCommand>> {
  const commands = (input.commands ?? []).map(parseCommand);
  await perform(context, write, { id: "editMyCommands", body: { commands } });
  return { items: commands, hasMore: false };
}
