import { CHAT, PAGING } from "../../../input/fields.ts";
import { readAction, writeAction } from "../../context.ts";

export const PEOPLE = {
  kind: "person",
  about: "People: ids, usernames or parts of names",
  required: true,
  positional: true,
  list: true,
  maxItems: 100,
} as const;

export const MEMBERS_INPUT = {
  chat: CHAT,
  search: { kind: "text", about: "Only people with this in their name", noTool: true },
  ...PAGING,
} as const;

export const CHANGE_INPUT = { chat: CHAT, people: PEOPLE } as const;

export const ADMIT_INPUT = {
  ...CHANGE_INPUT,
  history: { kind: "flag", about: "Let them read the messages from before they joined" },
} as const;

export const PROMOTE_INPUT = {
  ...CHANGE_INPUT,
  can: {
    kind: "choice",
    list: true,
    choices: ["members", "admins", "info", "pin", "link", "post", "edit", "delete"],
    about: "Their rights (members,pin,delete; in a channel post,edit,delete)",
  },
} as const;

const GROUP_WRITE = { words: ["groups"], tool: "groups" } as const;
const lists = () => import("./list.ts");
const changes = () => import("./change.ts");

export const MEMBER_ACTIONS = [
  readAction({
    name: "chats.members.list",
    summary: "List a group's members and roles",
    examples: ["chats members list Соседи", "chats members list Соседи --all --search Иван"],
    input: MEMBERS_INPUT,
    tool: "read",
    load: async () => (await lists()).listGroupMembers,
  }),
  writeAction({
    name: "chats.members.add",
    summary: "Add people to a group or channel",
    examples: ["chats members add Соседи @olga_sm", "chats members add Соседи Мама --history"],
    input: ADMIT_INPUT,
    ...GROUP_WRITE,
    load: async () => (await changes()).add,
  }),
  writeAction({
    name: "chats.members.remove",
    summary: "Remove people from a group; its link still lets them back in",
    examples: ["chats members remove Соседи Заработок"],
    input: CHANGE_INPUT,
    ...GROUP_WRITE,
    destructive: true,
    load: async () => (await changes()).remove,
  }),
  readAction({
    name: "chats.admins.list",
    summary: "List a group's owner and admins",
    examples: ["chats admins list Соседи"],
    input: { chat: CHAT },
    tool: "groups",
    load: async () => (await lists()).listAdmins,
  }),
  writeAction({
    name: "chats.admins.add",
    summary: "Make members admins, or set an admin's rights",
    examples: ["chats admins add Соседи @ivan_petrov --can pin,delete"],
    input: PROMOTE_INPUT,
    ...GROUP_WRITE,
    load: async () => (await changes()).promote,
  }),
  writeAction({
    name: "chats.admins.remove",
    summary: "Make admins plain members again",
    examples: ["chats admins remove Соседи Ильич"],
    input: CHANGE_INPUT,
    ...GROUP_WRITE,
    load: async () => (await changes()).demote,
  }),
  readAction({
    name: "chats.requests.list",
    summary: "List who has asked to join a channel",
    examples: ['chats requests list "Заметки о походах"'],
    input: { chat: CHAT, ...PAGING },
    tool: "groups",
    load: async () => (await lists()).listRequests,
  }),
  writeAction({
    name: "chats.requests.accept",
    summary: "Let in people who asked to join",
    examples: ['chats requests accept "Заметки о походах" Нина'],
    input: ADMIT_INPUT,
    ...GROUP_WRITE,
    load: async () => (await changes()).accept,
  }),
  writeAction({
    name: "chats.requests.decline",
    summary: "Turn down people who asked to join",
    examples: ['chats requests decline "Заметки о походах" Нина'],
    input: CHANGE_INPUT,
    ...GROUP_WRITE,
    destructive: true,
    load: async () => (await changes()).decline,
  }),
] as const;
