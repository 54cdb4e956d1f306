import { badInput, MaxError } from "../../errors.ts";
import { readAction, writeAction } from "../context.ts";

export const UPDATE_INPUT = {
  firstName: { kind: "text", about: "A new first name" },
  lastName: { kind: "text", about: 'A new last name; "" removes it' },
  description: { kind: "text", about: 'A new description; "" removes it' },
  photo: { kind: "file", about: "A new profile photo" },
} as const;

export const OWN_ACCOUNT_ACTIONS = [
  readAction({
    name: "account.show",
    summary: "Show whose account this is",
    examples: ["account show"],
    input: {},
    tool: "profile",
    load: async () => (await import("./show.ts")).showAccount,
  }),
  writeAction({
    name: "account.update",
    summary: "Change the account's name, description or photo",
    examples: ['account update --description "В отпуске до понедельника"', "account update --photo photo.jpg"],
    input: UPDATE_INPUT,
    words: ["profile"],
    kind: "account",
    tool: "profile",
    check(input) {
      if (input.firstName?.trim() === "") throw badInput("The first name is empty.", "MAX needs one.");
      if (Object.keys(input).length > 0) return;
      throw badInput("Nothing to change.", "Give --first-name, --last-name, --description or --photo.");
    },
    load: async () => (await import("./update.ts")).updateAccount,
  }),
  readAction({
    name: "account.sessions.list",
    summary: "List the devices that are logged in",
    examples: ["account sessions list"],
    input: {},
    load: async () => (await import("./sessions.ts")).list,
  }),
  writeAction({
    name: "account.sessions.end",
    summary: "Log every other device out, the phone too",
    examples: ["account sessions end --others --yes"],
    input: {
      others: { kind: "flag", about: "End all sessions but this one; MAX cannot end just one" },
      yes: { kind: "flag", about: "Accept that the phone is logged out as well" },
    },
    words: ["sessions"],
    kind: "account",
    destructive: true,
    check({ others, yes }) {
      if (others && yes) return;
      throw new MaxError(
        others ? "confirmation_required" : "validation_error",
        "This logs out every other device, the phone too.",
        {
          hint: "If that is what you want, add --others --yes. To log out only max, use `max session end`.",
        },
      );
    },
    load: async () => (await import("./sessions.ts")).endOthers,
  }),
] as const;
