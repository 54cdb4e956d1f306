import { type Area, command } from "../command.ts";

const TOKEN_STORE = {
  kind: "choice",
  choices: ["keychain", "file"],
  about: "Where the token goes: the keychain if there is one, or a private file, as cron needs",
} as const;

export const START_INPUT = {
  method: {
    kind: "choice",
    positional: true,
    choices: ["token", "qr", "qr-chrome", "sms"],
    about: "qr here, qr-chrome or sms in a temporary browser, or a token; else qr, or the token piped in",
  },
  tokenStore: TOKEN_STORE,
} as const;

export const SETUP_INPUT = { tokenStore: TOKEN_STORE } as const;

export const SESSION_AREA: Area = {
  commands: [
    command({
      name: "setup",
      summary: "Log in, check that it works and connect an AI agent, step by step",
      examples: ["setup"],
      input: SETUP_INPUT,
      load: async () => (await import("../commands/setup.ts")).setUp,
    }),
    command({
      name: "session.start",
      summary: "Log in, and keep the token in the keychain",
      examples: ["session start qr", "session start sms", "session start token --token-store file"],
      input: START_INPUT,
      load: async () => (await import("../commands/session.ts")).startSession,
    }),
    command({
      name: "session.end",
      summary: "Forget the token on this computer; MAX is not told and the archive stays",
      examples: ["session end"],
      input: {},
      load: async () => (await import("../commands/session.ts")).endSession,
    }),
  ],
};
