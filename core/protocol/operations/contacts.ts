import type { PersonRecord } from "../../model.ts";
import { reading, writing } from "../operation.ts";
import { wrappedId } from "../pack.ts";
import { readPerson } from "../records/person.ts";
import { asFields, type Fields, mainField, mainList, optionalList } from "../values.ts";

function people(answer: Fields): PersonRecord[] {
  return mainList(answer, "contacts").map(readPerson);
}

function changedPerson(answer: Fields): PersonRecord | undefined {
  return answer.contact ? readPerson(answer.contact) : undefined;
}

/** At most 100 at a time. Unknown ids are left out. */
export const contactInfo = reading({
  opcode: 32,
  summary: "People by id",
  confidence: "measured",
  source: "max-cli",
  request: ({ personIds }: { personIds: string[] }) => ({ contactIds: personIds.map(wrappedId) }),
  answer: people,
});

/** Nobody is either `undefined` or a `not_found` error. */
export const lookUpPhone = reading({
  opcode: 46,
  summary: "The person with a phone number",
  confidence: "measured on JSON",
  source: "max-cli",
  request: ({ phone }: { phone: string }) => ({ phone }),
  answer: (answer) => changedPerson({ contact: mainField(answer, "contact") }),
});

export const listBlocked = reading({
  opcode: 36,
  summary: "The people whom the account has blocked",
  confidence: "confirmed",
  source: "clients",
  request: (_: void) => ({ status: "BLOCKED", count: 100, from: 0 }),
  answer: people,
});

export const changeContact = writing({
  opcode: 34,
  summary: "Add, remove, block or unblock a person",
  confidence: "measured",
  source: "max-cli",
  request: ({ personId, change }: { personId: string; change: "add" | "remove" | "block" | "unblock" }) => ({
    contactId: wrappedId(personId),
    action: change.toUpperCase(),
  }),
  answer: changedPerson,
});

export const renameContact = writing({
  opcode: 34,
  summary: "Give a contact a name of one's own",
  confidence: "measured",
  source: "max-cli",
  request: ({ personId, firstName, lastName }: { personId: string; firstName: string; lastName?: string }) => ({
    contactId: wrappedId(personId),
    action: "UPDATE",
    firstName,
    // Without the key MAX reports success and changes nothing.
    lastName: lastName ?? null,
  }),
  answer: changedPerson,
});

export const importContacts = writing({
  opcode: 21,
  summary: "Add contacts by phone number",
  confidence: "measured on JSON",
  source: "max-cli",
  request: ({ contacts }: { contacts: readonly { phone: string; name: string }[] }) => ({
    contactList: Object.fromEntries(contacts.map(({ phone, name }) => [phone, { firstName: name }])),
  }),
  answer: (answer) => ({
    /** The numbers that MAX took, each with a leading plus. */
    phones: Object.keys(asFields(answer.phones) ?? {}).map((phone) => phone.replace(/^\+?/, "+")),
    people: optionalList(answer.contacts, "`contacts`").map(readPerson),
  }),
});
