/** What the help says about a word that stands for several commands. */
export const TOPICS: Readonly<Record<string, string>> = {
  messages: "Read, search, send and change messages",
  chats: "Find chats, and run groups and channels",
  contacts: "Find people, and keep the address book",
  reactions: "React to messages",
  polls: "Make polls and vote in them",
  store: "Keep your history on this machine",
  account: "See and change your profile and devices",
  bot: "Work a bot over the official Bot API",
  mcp: "Serve an AI agent, read-only until you allow more",
  skill: "Teach an agent with a shell to use max",
  recipients: "Limit the chats that can be written to",
  hidden: "Keep chats from agents",
  session: "Log in and out",
  config: "See and change settings",
  models: "Get the models that turn voice into text",
  audio: "Get the models that turn voice into text",
  server: "Look after the background server",
  runs: "Look at failed and recorded runs",
  link: "Share a group's invite link",
  members: "See and change who is in a group",
  admins: "See and change who runs a group",
  requests: "Answer requests to join",
  folders: "Sort chats into folders",
  rules: "Say what moderation looks for",
  sessions: "See the devices that are logged in",
  auth: "Keep the bot's token",
  comments: "Read and write comments under posts",
  commands: "Change the bot's menu",
  webhooks: "Have MAX post events to a server",
  api: "Call any operation of the Bot API",
};

/** The first words under each heading of the main help. Any other goes under a last heading. */
export const HEADINGS: Readonly<Record<string, readonly string[]>> = {
  "Messenger": [
    "inbox",
    "review",
    "watch",
    "messages",
    "chats",
    "contacts",
    "reactions",
    "polls",
    "store",
    "account",
    "bot",
  ],
  "Agents and safety": ["mcp", "skill", "approvals", "recipients", "hidden", "gate", "sends"],
  "Set-up": ["setup", "session", "config", "complete", "models"],
};

/** Words that people try first, from other tools. */
export const GUESSES: ReadonlyMap<string, string> = new Map(Object.entries({
  login: "session start",
  logout: "session end",
  whoami: "account show",
  read: "messages list",
  history: "messages list",
  version: "--version",
  "-v": "--version",
  "-V": "--version",
}));

/** Verbs of other tools. By spelling alone, `get` would be taken for `set`. */
export const OTHER_VERBS: ReadonlyMap<string, string> = new Map(
  Object.entries({ get: "show", ls: "list", rm: "remove" }),
);
