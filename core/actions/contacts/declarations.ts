import { badInput } from "../../errors.ts";
import { PAGING } from "../../input/fields.ts";
import { readAction, writeAction } from "../context.ts";

const PERSON = {
  kind: "person",
  about: "An id, a username or part of a name",
  required: true,
  positional: true,
} as const;

export const LIST_INPUT = {
  search: { kind: "text", about: "Anyone known with this in their name" },
  blocked: { kind: "flag", about: "The blocked people instead", noTool: true },
  ...PAGING,
} as const;

export const RENAME_INPUT = {
  person: PERSON,
  firstName: { kind: "text", about: "The name to show for them", required: true, positional: true },
  lastName: { kind: "text", about: "A last name to go with it", positional: true },
} as const;

function refusePhone({ person }: { person: string }): void {
  if (!/^(?:\+|[78][ (-])[\d ()-]{9,}$/.test(person)) return;
  throw badInput(
    "A person is not named by a phone number.",
    "`max contacts lookup` asks for the number, and gives their id.",
  );
}

const CONTACT_WRITE = { words: ["contacts"], kind: "account", tool: "contacts" } as const;

function changeAction<const Change extends "add" | "remove" | "block" | "unblock">(
  change: Change,
  summary: string,
  who: string,
) {
  return writeAction({
    name: `contacts.${change}`,
    summary,
    examples: [`contacts ${change} ${who}`],
    input: { person: PERSON },
    ...CONTACT_WRITE,
    check: refusePhone,
    load: async () => (await import("./change.ts")).changer(change, summary),
  });
}

export const CONTACT_ACTIONS = [
  readAction({
    name: "contacts.list",
    summary: "List contacts and dialog partners",
    examples: ["contacts list", "contacts list --search иван", "contacts list --blocked"],
    input: LIST_INPUT,
    tool: "read",
    load: async () => (await import("./list.ts")).listContacts,
  }),
  readAction({
    name: "contacts.show",
    summary: "Show one person's details",
    examples: ["contacts show @ivan_petrov"],
    input: { person: PERSON },
    tool: "contacts",
    check: refusePhone,
    load: async () => (await import("./list.ts")).showContact,
  }),
  readAction({
    name: "contacts.lookup",
    summary: "Find a person by a phone number, which is asked for or read from stdin",
    examples: ["contacts lookup"],
    input: { phone: { kind: "text", about: "The phone number", required: true, source: "private" } },
    tool: "contacts",
    load: async () => (await import("./lookup.ts")).lookUp,
  }),
  changeAction("add", "Add a person to the contacts", "Сергей"),
  changeAction("remove", "Remove a person from the contacts; the dialog stays", "@ivan_petrov"),
  writeAction({
    name: "contacts.rename",
    summary: "Give a person a name that only this account sees",
    examples: ["contacts rename @ivan_petrov Иван Прораб"],
    input: RENAME_INPUT,
    ...CONTACT_WRITE,
    check(input) {
      refusePhone(input);
      if (input.firstName.trim() === "") throw badInput("The name is empty.", "Give at least a first name.");
    },
    load: async () => (await import("./change.ts")).rename,
  }),
  changeAction("block", "Block a person", '"Служба поддержки"'),
  changeAction("unblock", "Unblock a person", "Окна"),
  writeAction({
    name: "contacts.import",
    summary: "Add up to 100 contacts from a vCard or CSV file",
    examples: ["contacts import contacts.csv", "contacts import contacts.csv --dry-run"],
    input: {
      file: { kind: "file", about: "A .vcf or .csv file of names and phones", required: true, positional: true },
    },
    ...CONTACT_WRITE,
    load: async () => (await import("./import.ts")).importFile,
  }),
] as const;
