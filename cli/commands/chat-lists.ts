import { notFound } from "../../core/errors.ts";
import { isChatId } from "../../core/model.ts";
import { ChatList, type ChatListName, hiddenFrom } from "../../core/policy/chat-lists.ts";
import { View } from "../../core/view/view.ts";
import type { Invocation } from "../invocation.ts";
import { dataOf } from "./data.ts";
import { dim } from "../terminal/line.ts";
import { table } from "../terminal/table.ts";

/** An id is taken as it is, so that a list can be set up before the first login. */
async function chatIds(cli: Invocation, chats: readonly string[]): Promise<string[]> {
  const ids = [];
  for (const chat of chats) {
    const literal = isChatId(chat) || (cli.profile.kind === "bot" && /^user:[1-9]\d*$/.test(chat));
    ids.push(literal ? chat : (await cli.call<{ id: string }>("chats.show", { chat })).id);
  }
  return ids;
}

function listCommands(name: ChatListName, remarks: Record<"off" | "empty" | "filled", string>) {
  const listOf = (cli: Invocation) => new ChatList(dataOf(cli).facts, name);

  function list(cli: Invocation): void {
    const { caller, profile, out } = cli;
    const data = dataOf(cli);
    const { ids } = listOf(cli);
    const unseen = hiddenFrom(caller, data.facts);
    const view = data.accountId === undefined ? undefined : new View({ data, caller, settings: profile.settings() });
    const items = (ids ?? []).filter((id) => !unseen.includes(id)).map((id) => {
      const chat = isChatId(id) ? view?.chatRecord(id) : undefined;
      return { id, title: chat && view?.title(chat) };
    });
    if (profile.env.MAX_GATE) out.note("The gate does not use this list: it applies its owner's.");
    out.show({ on: ids !== undefined, items, hasMore: false }, () => {
      if (items.length === 0) return out.note(ids ? remarks.empty : remarks.off);
      out.print(table(items, [
        { title: "ID", cell: ({ id }) => id, alignRight: true },
        { title: "TITLE", cell: ({ title }) => title ?? dim("not in the archive"), flexible: true },
      ], out.width));
      out.note(remarks.filled);
    });
  }

  const changing =
    <Input>(change: (held: ChatList, cli: Invocation, input: Input) => void | Promise<void>) =>
    async (cli: Invocation, input: Input) => {
      await change(listOf(cli), cli, input);
      list(cli);
    };

  return {
    list,
    add: changing<{ chats: string[] }>(async (held, cli, { chats }) => held.add(await chatIds(cli, chats))),
    remove: changing<{ chats: string[] }>(async (held, cli, { chats }) => {
      const ids = await chatIds(cli, chats);
      const missing = ids.find((id) => !held.ids?.includes(id));
      if (missing !== undefined) {
        throw notFound(`Chat ${missing} is not on the list.`, `See \`${cli.profile.command} ${name} list\`.`);
      }
      held.remove(ids);
    }),
    clear: changing<unknown>((held) => held.clear()),
    off: changing<unknown>((held) => held.off()),
  };
}

export const recipients = listCommands("recipients", {
  off: "The list is off: any chat can be written to.",
  empty: "The list is on and empty: no chat can be written to.",
  filled: "The list is on: no other chat can be written to, by you or by an agent.",
});

export const hidden = listCommands("hidden", {
  off: "No chat is hidden.",
  empty: "No chat is hidden.",
  filled: "Agents do not see these chats.",
});
