import { STORE_ACTIONS } from "../../core/actions/store/declarations.ts";
import { type Area, command } from "../command.ts";

export const BACKUP_INPUT = {
  file: { kind: "text", positional: true, about: "The new file or the folder to write; by default this folder" },
  output: { kind: "text", about: "The same, as an option" },
} as const;

export const RESTORE_INPUT = {
  file: { kind: "text", positional: true, required: true, about: "A file that `store backup` wrote" },
} as const;

export const CLEAR_INPUT = {
  chat: { kind: "chat", about: "Only this chat" },
  left: { kind: "flag", about: "Only the chats that the account has left" },
  allowDangerous: { kind: "flag", about: "Really erase it; what MAX no longer has cannot be fetched again" },
} as const;

export const INDEX_INPUT = { bot: { kind: "flag", about: "The bot's archive" } } as const;

const upkeep = () => import("../commands/store.ts");

export const STORE_AREA: Area = {
  actions: STORE_ACTIONS,
  renderers: async () => (await import("../render/store.ts")).renderers,
  implied: ({ output }) => /\.(md|markdown)$/i.test(String(output)) ? { format: "markdown" } : {},
  save: async (cli, output, given) => (await import("../commands/export-sink.ts")).exportSink(cli, output, given),
  commands: [
    command({
      name: "store.check",
      summary: "Read the whole archive and say whether it is sound",
      examples: ["store check"],
      input: {},
      openToAgents: true,
      load: async () => (await upkeep()).check,
    }),
    command({
      name: "store.backup",
      summary: "Copy the archive to one file, while it is in use",
      examples: ["store backup", "store backup archive-copy.db"],
      input: BACKUP_INPUT,
      load: async () => (await upkeep()).backup,
    }),
    command({
      name: "store.restore",
      summary: "Add a backup's messages to the archive, or replace a damaged one",
      examples: ["store restore archive-copy.db"],
      input: RESTORE_INPUT,
      load: async () => (await upkeep()).restore,
    }),
    command({
      name: "store.clear",
      summary: "Erase the archive, or some chats of it, from this machine",
      examples: ["store clear --chat Мама --allow-dangerous", "store clear --left --allow-dangerous"],
      input: CLEAR_INPUT,
      load: async () => (await upkeep()).clear,
    }),
    command({
      name: "store.index",
      summary: "Bring the search index up to date",
      examples: ["store index"],
      input: INDEX_INPUT,
      openToAgents: true,
      unlisted: true,
      load: async () => (await upkeep()).index,
    }),
  ],
};
