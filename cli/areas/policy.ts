import { type Area, command } from "../command.ts";

const SCOPE = {
  defaults: { kind: "flag", about: "For every profile, rather than this one" },
  bot: { kind: "flag", about: "The bot's own setting" },
} as const;
export const UNSET_INPUT = {
  key: { kind: "text", positional: true, required: true, about: "The setting" },
  ...SCOPE,
} as const;
export const SET_INPUT = {
  key: UNSET_INPUT.key,
  value: {
    kind: "text",
    positional: true,
    required: true,
    about: 'Its value; a list is send,edit and an empty one ""',
  },
  ...SCOPE,
} as const;

const CHATS = {
  chats: { kind: "chat", list: true, positional: true, required: true, about: "Chat ids or titles" },
} as const;
const REQUEST = { id: { kind: "id", positional: true, required: true, about: "The request's id" } } as const;

const config = () => import("../commands/config.ts");
const lists = () => import("../commands/chat-lists.ts");
const approvals = () => import("../commands/approvals.ts");

/** Bots have a list of their own, under the same commands. */
export const RECIPIENT_COMMANDS = [
  command({
    name: "recipients.list",
    summary: "Show the only chats that this profile may write to",
    examples: ["recipients list"],
    input: {},
    openToAgents: true,
    load: async () => (await lists()).recipients.list,
  }),
  command({
    name: "recipients.add",
    summary: "Allow writing to chats; the first one turns the list on",
    examples: ["recipients add 0 Мама"],
    input: CHATS,
    load: async () => (await lists()).recipients.add,
  }),
  command({
    name: "recipients.remove",
    summary: "Take chats off the list; an empty list allows none",
    examples: ["recipients remove Мама"],
    input: CHATS,
    load: async () => (await lists()).recipients.remove,
  }),
  command({
    name: "recipients.clear",
    summary: "Leave the list on and empty, so that no chat can be written to",
    examples: ["recipients clear"],
    input: {},
    load: async () => (await lists()).recipients.clear,
  }),
  command({
    name: "recipients.off",
    summary: "Lift the list, so that any chat can be written to",
    examples: ["recipients off"],
    input: {},
    load: async () => (await lists()).recipients.off,
  }),
];

export const POLICY_AREA: Area = {
  commands: [
    command({
      name: "config.show",
      summary: "Show each setting and where its value comes from",
      examples: ["config show"],
      input: SCOPE,
      openToAgents: true,
      load: async () => (await config()).showConfig,
    }),
    command({
      name: "config.set",
      summary: "Change a setting",
      examples: ["config set sendsPerHour 10", "config set allow send,edit", "config set --bot sendsPerHour 200"],
      input: SET_INPUT,
      load: async () => (await config()).setConfig,
    }),
    command({
      name: "config.unset",
      summary: "Return a setting to its default",
      examples: ["config unset allow"],
      input: UNSET_INPUT,
      load: async () => (await config()).unsetConfig,
    }),
    ...RECIPIENT_COMMANDS,
    command({
      name: "hidden.list",
      summary: "Show the chats that agents do not see",
      examples: ["hidden list"],
      input: {},
      load: async () => (await lists()).hidden.list,
    }),
    command({
      name: "hidden.add",
      summary: "Hide chats from agents",
      examples: ["hidden add Мама"],
      input: CHATS,
      load: async () => (await lists()).hidden.add,
    }),
    command({
      name: "hidden.remove",
      summary: "Let agents see chats again",
      examples: ["hidden remove Мама"],
      input: CHATS,
      load: async () => (await lists()).hidden.remove,
    }),
    command({
      name: "approvals",
      summary: "Answer requests to write as they come",
      examples: ["approvals"],
      input: {},
      load: async () => (await approvals()).attendApprovals,
    }),
    command({
      name: "approvals.list",
      summary: "Show the writes that wait for a yes",
      examples: ["approvals list"],
      input: {},
      load: async () => (await approvals()).listApprovals,
    }),
    command({
      name: "approvals.approve",
      summary: "Say yes to one write, which its caller then repeats",
      examples: ["approvals approve <request>"],
      input: REQUEST,
      load: async () => (await approvals()).approve,
    }),
    command({
      name: "approvals.deny",
      summary: "Say no to one write",
      examples: ["approvals deny <request>"],
      input: REQUEST,
      load: async () => (await approvals()).deny,
    }),
  ],
};
