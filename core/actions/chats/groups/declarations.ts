import { badInput } from "../../../errors.ts";
import { CHAT } from "../../../input/fields.ts";
import { readAction, writeAction } from "../../context.ts";
import { PEOPLE } from "../members/declarations.ts";

const LINK = { kind: "text", about: "An invite link, or a public one", required: true, positional: true } as const;

export const CREATE_INPUT = {
  title: { kind: "text", about: "Its title", required: true, positional: true },
  people: { ...PEOPLE, required: false },
  channel: { kind: "flag", about: "Create a private channel rather than a group" },
} as const;

/** `--no-` before a switch turns it off. */
export const UPDATE_INPUT = {
  chat: CHAT,
  title: { kind: "text", about: "A new title" },
  description: { kind: "text", about: 'A new description; "" removes it' },
  photo: { kind: "file", about: "A new picture" },
  allCanPin: { kind: "flag", about: "Every member may pin; --no-all-can-pin turns it off, and so for the rest" },
  onlyAdminsAdd: { kind: "flag", about: "Only admins may add people" },
  onlyAdminsCall: { kind: "flag", about: "Only admins may start a call" },
  onlyOwnerEdits: { kind: "flag", about: "Only the owner may change the title and picture" },
  membersSeeLink: { kind: "flag", about: "Members may see the invite link" },
  joinRequests: { kind: "flag", about: "Joining needs an admin's approval (channels only)" },
} as const;

/** MAX's flag behind each switch. */
export const CHAT_SWITCHES = {
  allCanPin: "ALL_CAN_PIN_MESSAGE",
  onlyAdminsAdd: "ONLY_ADMIN_CAN_ADD_MEMBER",
  onlyAdminsCall: "ONLY_ADMIN_CAN_CALL",
  onlyOwnerEdits: "ONLY_OWNER_CAN_CHANGE_ICON_TITLE",
  membersSeeLink: "MEMBERS_CAN_SEE_PRIVATE_LINK",
  joinRequests: "JOIN_REQUEST",
} as const;

export function checkTitle({ title }: { title?: string }): void {
  if (title?.trim() === "") throw badInput("The title is empty.", "Give one, in quotes if it has several words.");
}

export const GROUP_ACTIONS = [
  readAction({
    name: "chats.inspect",
    summary: "Show where a link leads, without joining",
    examples: ["chats inspect https://max.ru/join/demo-book-club"],
    input: { link: LINK },
    tool: "groups",
    load: async () => (await import("./join.ts")).inspectLink,
  }),
  writeAction({
    name: "chats.join",
    summary: "Join a group or channel by its link",
    examples: ["chats join https://max.ru/join/demo-book-club"],
    input: { link: LINK },
    words: ["groups"],
    tool: "groups",
    load: async () => (await import("./join.ts")).join,
  }),
  writeAction({
    name: "chats.leave",
    summary: "Leave a group or channel, which its members see",
    examples: ["chats leave Барахолка"],
    input: { chat: CHAT },
    words: ["groups"],
    destructive: true,
    tool: "groups",
    load: async () => (await import("./join.ts")).leave,
  }),
  writeAction({
    name: "chats.create",
    summary: "Create a group or channel",
    examples: ['chats create "Дача" Мама @olga_sm', 'chats create "Заметки о книгах" --channel'],
    input: CREATE_INPUT,
    words: ["groups"],
    tool: "groups",
    check: checkTitle,
    load: async () => (await import("./create.ts")).create,
  }),
  writeAction({
    name: "chats.update",
    summary: "Change a group's title, description, picture or switches",
    examples: [
      'chats update Соседи --description "Чат жильцов"',
      "chats update Соседи --only-admins-add --no-all-can-pin",
    ],
    input: UPDATE_INPUT,
    words: ["groups"],
    tool: "groups",
    check(input) {
      checkTitle(input);
      if (Object.keys(input).length === 1) {
        throw badInput("Nothing to change.", "Give --title, --description, --photo or a switch.");
      }
    },
    load: async () => (await import("./update.ts")).update,
  }),
  readAction({
    name: "chats.link.show",
    summary: "Show a group's invite link",
    examples: ["chats link show Соседи"],
    input: { chat: CHAT },
    tool: "groups",
    load: async () => (await import("./invite-link.ts")).showLink,
  }),
  writeAction({
    name: "chats.link.reset",
    summary: "Replace a group's invite link, so that the old one stops working",
    examples: ["chats link reset Соседи"],
    input: { chat: CHAT },
    words: ["groups"],
    destructive: true,
    tool: "groups",
    load: async () => (await import("./invite-link.ts")).resetLink,
  }),
] as const;
