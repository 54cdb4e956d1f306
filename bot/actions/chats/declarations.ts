import { CHANGE_INPUT } from "../../../core/actions/chats/members/declarations.ts";
import { badInput } from "../../../core/errors.ts";
import { PAGING } from "../../../core/input/fields.ts";
import { ADMIN_RIGHTS } from "../../api/bodies.ts";
import { CHAT, readAction, reworded, writeAction } from "../context.ts";

export const LIST_INPUT = {
  search: { kind: "text", about: "Only chats with this in the title" },
  kind: { kind: "choice", list: true, choices: ["dialog", "group", "channel"], about: "Only these kinds" },
  ...PAGING,
} as const;

export const UPDATE_INPUT = {
  chat: CHAT,
  title: { kind: "text", about: "The new title" },
  description: { kind: "text", about: "The new description" },
} as const;

export const MEMBERS_INPUT = { chat: CHAT, ...PAGING } as const;

export const PEOPLE_INPUT = reworded(CHANGE_INPUT);

export const REMOVE_INPUT = {
  ...PEOPLE_INPUT,
  block: { kind: "flag", about: "Also ban them, in a chat that has a link" },
} as const;

export const PROMOTE_INPUT = {
  ...PEOPLE_INPUT,
  can: { kind: "choice", list: true, required: true, choices: ADMIN_RIGHTS, about: "All the rights they will have" },
} as const;

const GROUP_WRITE = { words: ["groups"], tool: "groups" } as const;
const chats = () => import("./chats.ts");
const members = () => import("./members.ts");

export const CHAT_ACTIONS = [
  readAction({
    name: "chats.list",
    summary: "List the chats that the bot has seen, latest activity first",
    examples: ["bot chats list", "bot chats list --kind group,channel"],
    input: LIST_INPUT,
    tool: "read",
    load: async () => (await chats()).listChats,
  }),
  readAction({
    name: "chats.show",
    summary: "Show one chat's details",
    examples: ["bot chats show -70801000000101"],
    input: { chat: CHAT },
    tool: "read",
    load: async () => (await chats()).showChat,
  }),
  writeAction({
    name: "chats.update",
    summary: "Change a group's title or description",
    examples: ['bot chats update -70801000000101 --description "График и поставки"'],
    input: UPDATE_INPUT,
    ...GROUP_WRITE,
    check({ title, description }) {
      if ((title ?? description) === undefined) throw badInput("Nothing to change.", "Give --title or --description.");
    },
    load: async () => (await chats()).updateChat,
  }),
  writeAction({
    name: "chats.leave",
    summary: "Leave a group or channel; only an admin can bring the bot back",
    examples: ["bot chats leave -70801000000101"],
    input: { chat: CHAT },
    ...GROUP_WRITE,
    destructive: true,
    load: async () => (await chats()).leaveChat,
  }),
  readAction({
    name: "chats.members.list",
    summary: "List a group's members and roles",
    examples: ["bot chats members list -70801000000101"],
    input: MEMBERS_INPUT,
    tool: "read",
    load: async () => (await members()).listMembers,
  }),
  writeAction({
    name: "chats.members.remove",
    summary: "Remove people from a group",
    examples: ["bot chats members remove -70801000000101 Олег"],
    input: REMOVE_INPUT,
    ...GROUP_WRITE,
    destructive: true,
    load: async () => (await members()).remove,
  }),
  readAction({
    name: "chats.admins.list",
    summary: "List a group's owner and admins, with their rights",
    examples: ["bot chats admins list -70801000000101"],
    input: { chat: CHAT },
    tool: "groups",
    load: async () => (await members()).listAdmins,
  }),
  writeAction({
    name: "chats.admins.add",
    summary: "Make members admins, or replace an admin's rights",
    examples: ["bot chats admins add -70801000000101 Олег --can read_all_messages,pin_message"],
    input: PROMOTE_INPUT,
    ...GROUP_WRITE,
    load: async () => (await members()).promote,
  }),
  writeAction({
    name: "chats.admins.remove",
    summary: "Make admins plain members again",
    examples: ["bot chats admins remove -70801000000101 Олег"],
    input: PEOPLE_INPUT,
    ...GROUP_WRITE,
    load: async () => (await members()).demote,
  }),
] as const;
