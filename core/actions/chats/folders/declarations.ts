import { badInput } from "../../../errors.ts";
import { readAction, writeAction } from "../../context.ts";
import { checkTitle } from "../groups/declarations.ts";

const LONGEST_TITLE = 20;
const FOLDER = { kind: "text", about: "Folder id or part of its title", required: true, positional: true } as const;

export const CREATE_INPUT = {
  title: { kind: "text", about: `Its title, up to ${LONGEST_TITLE} characters`, required: true, positional: true },
  chat: { kind: "chat", list: true, about: "A chat to put in it" },
} as const;

export const UPDATE_INPUT = {
  folder: FOLDER,
  title: { kind: "text", about: "A new title" },
  add: { kind: "chat", list: true, about: "A chat to put in it" },
  remove: { kind: "chat", list: true, about: "A chat to take out" },
} as const;

function checkFolderTitle(input: { title?: string }): void {
  checkTitle(input);
  const { length } = [...input.title?.trim() ?? ""];
  if (length > LONGEST_TITLE) {
    throw badInput(`The title has ${length} characters, and MAX takes ${LONGEST_TITLE}.`, "Shorten it.");
  }
}

const FOLDER_WRITE = { words: ["folders"], kind: "account" } as const;
const folders = () => import("./folders.ts");

export const FOLDER_ACTIONS = [
  readAction({
    name: "chats.folders.list",
    summary: "List chat folders and what they hold",
    examples: ["chats folders list"],
    input: {},
    load: async () => (await folders()).list,
  }),
  writeAction({
    name: "chats.folders.create",
    summary: "Create a chat folder",
    examples: ["chats folders create Дом --chat Соседи --chat Семья"],
    input: CREATE_INPUT,
    ...FOLDER_WRITE,
    check: checkFolderTitle,
    load: async () => (await folders()).create,
  }),
  writeAction({
    name: "chats.folders.update",
    summary: "Rename a folder, or change the chats in it",
    examples: ["chats folders update Работа --add Дмитрий", "chats folders update Работа --title Маяк"],
    input: UPDATE_INPUT,
    ...FOLDER_WRITE,
    check(input) {
      checkFolderTitle(input);
      if (Object.keys(input).length === 1) throw badInput("Nothing to change.", "Give --title, --add or --remove.");
    },
    load: async () => (await folders()).update,
  }),
  writeAction({
    name: "chats.folders.delete",
    summary: "Delete a folder; its chats stay",
    examples: ["chats folders delete Работа"],
    input: { folder: FOLDER },
    ...FOLDER_WRITE,
    destructive: true,
    load: async () => (await folders()).remove,
  }),
] as const;
