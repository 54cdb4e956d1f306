import type { Action } from "../../core/actions/action.ts";
import { badInput } from "../../core/errors.ts";
import { START_INPUT } from "../areas/session.ts";
import { type Command, command } from "../command.ts";
import { entriesOf } from "../entries.ts";

export const AUTH_INPUT = {
  token: { kind: "text", source: "private", required: true, about: "The bot's token" },
  tokenStore: START_INPUT.tokenStore,
} as const;

const auth = () => import("./auth.ts");

export const AUTH_COMMANDS = [
  command({
    name: "auth.set",
    summary: "Store the bot's token, from a prompt or stdin, once MAX has said whose it is",
    examples: ["bot auth set"],
    input: AUTH_INPUT,
    load: async () => (await auth()).setToken,
  }),
  command({
    name: "auth.show",
    summary: "Show whose token this profile has, and where it is kept",
    examples: ["bot auth show"],
    input: {},
    openToAgents: true,
    load: async () => (await auth()).showToken,
  }),
  command({
    name: "auth.remove",
    summary: "Forget the bot's token, and keep its archive",
    examples: ["bot auth remove"],
    input: {},
    load: async () => (await auth()).removeToken,
  }),
  command({
    name: "list",
    summary: "List the profiles that have a bot",
    examples: ["bot list"],
    input: {},
    load: async () => (await auth()).listBots,
  }),
];

/** `chats members <chat>` for `chats members list <chat>`. */
export function listShortcut({ name, summary, input }: Action): Command {
  return command({
    name: name.replace(/\.list$/, ""),
    summary,
    examples: [],
    input,
    unlisted: true,
    openToAgents: true,
    async load() {
      const { runEntry } = await import("../run-entry.ts");
      return (cli, given) => {
        // An account has this command, and here its words would pass for a chat's title.
        if (String(given.chat).startsWith("add ")) {
          throw badInput(
            "A bot has no command to add members, since MAX has announced the end of that.",
            "While it lasts, use `max bot api add-members`.",
          );
        }
        return runEntry(cli, entriesOf(cli.suite).find(({ declared }) => declared.name === name)!, given);
      };
    },
  });
}
