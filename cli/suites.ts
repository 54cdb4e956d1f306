import { AREAS } from "./areas/mod.ts";
import type { Suite } from "./command.ts";
import { entriesOf, type Entry, isListed } from "./entries.ts";

export const ACCOUNT_SUITE: Suite = {
  kind: "account",
  prefix: [],
  areas: AREAS,
  openClient: async (profile, caller, options) =>
    (await import("../core/serve/open.ts")).openClient(profile, caller, options),
};

/** Loaded only for `max bot …`, so that its table of operations costs the other commands nothing. */
export async function botSuite(): Promise<Suite> {
  return (await import("./bot/suite.ts")).BOT_SUITE;
}

export async function listedEntries(): Promise<Entry[]> {
  return [ACCOUNT_SUITE, await botSuite()].flatMap(entriesOf).filter(isListed);
}

/** The first words of commands. None of them can be a profile's name. */
export function commandWords(): string[] {
  return [...new Set([...entriesOf(ACCOUNT_SUITE).map(({ words }) => words[0]!), "bot", "help"])];
}
