/** A group's moderation rules, and how their typed values are read. */
import { badInput } from "../errors.ts";
import { parseLink } from "./links.ts";
import { wordsOf } from "./words.ts";

/** From mild to severe. `remove` deletes the message and takes its sender out of the group. */
export const SANCTIONS = ["off", "report", "delete", "remove"] as const;
export type Sanction = (typeof SANCTIONS)[number];

export const CHECKS = ["blockedPeople", "words", "invites", "links", "forwards", "flood", "newAccount"] as const;
export type Check = (typeof CHECKS)[number];

export interface Rules extends Record<Check, Sanction> {
  /** Ids of people. */
  trusted: string[];
  blocked: string[];
  blockedNames: string[];
  stopWords: string[];
  allowedDomains: string[];
  /** How many messages a minute one person may send. */
  floodLimit: number;
  newAccountDays: number;
}

export type RuleName = keyof Rules;

export const DEFAULT_RULES: Readonly<Rules> = {
  trusted: [],
  blocked: [],
  blockedNames: [],
  stopWords: [],
  allowedDomains: [],
  blockedPeople: "report",
  words: "report",
  invites: "report",
  links: "report",
  forwards: "report",
  flood: "report",
  newAccount: "report",
  floodLimit: 5,
  newAccountDays: 7,
};

const RULE_NAMES = Object.keys(DEFAULT_RULES) as RuleName[];

/** Finds a rule by its name in any case, with or without dashes. */
export function ruleNamed(typed: string): RuleName {
  const wanted = typed.replace(/[-_]/g, "").toLowerCase();
  const name = RULE_NAMES.find((name) => name.toLowerCase() === wanted);
  if (name === undefined) throw badInput(`There is no rule "${typed}".`, `The rules are ${RULE_NAMES.join(", ")}.`);
  return name;
}

/** Reads a rule's value as typed. People stay as they were typed, for the caller to turn into ids. */
export function parseRule(name: RuleName, typed: string): Partial<Rules> {
  switch (name) {
    case "trusted":
    case "blocked":
      return { [name]: listOf(name, typed, (person) => person) };
    case "blockedNames":
    case "stopWords":
      return { [name]: listOf(name, typed, phrase) };
    case "allowedDomains":
      return { [name]: listOf(name, typed, domain) };
    case "floodLimit":
    case "newAccountDays":
      return { [name]: count(name, typed) };
    default:
      return { [name]: sanction(name, typed) };
  }
}

function listOf(name: RuleName, typed: string, read: (item: string) => string): string[] {
  const items = typed.split(/[,;\n]/).map((item) => item.trim()).filter((item) => item !== "");
  if (items.length === 0) throw badInput(`The list for ${name} is empty.`, "To empty a list, use `rules unset`.");
  return [...new Set(items.map(read))];
}

function phrase(typed: string): string {
  if (wordsOf(typed).length > 0) return typed;
  throw badInput(`"${typed}" holds no letter or digit, so it would never match.`, "List words, parted by commas.");
}

function domain(typed: string): string {
  const host = parseLink(typed.replace(/^\*?\./, ""))?.host;
  if (host?.includes(".")) return host;
  throw badInput(`"${typed}" is not a domain.`, "List domains such as example.ru, parted by commas.");
}

function count(name: RuleName, typed: string): number {
  if (/^[1-9]\d{0,3}$/.test(typed.trim())) return Number(typed);
  throw badInput(`${name} takes a whole number from 1 to 9999.`, `Its default is ${DEFAULT_RULES[name]}.`);
}

function sanction(name: Check, typed: string): Sanction {
  const found = SANCTIONS.find((sanction) => sanction === typed.trim().toLowerCase());
  if (found === undefined) throw badInput(`${name} cannot be "${typed}".`, `Use one of ${SANCTIONS.join(", ")}.`);
  return found;
}
