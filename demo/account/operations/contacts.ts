import { demand, refuse } from "../refusal.ts";
import { id, list, matching, nullable, oneOf, optional, record, shape, str, unsigned } from "../wire/checks.ts";
import { presentPerson } from "../world/present.ts";
import type { Person, World } from "../world/types.ts";
import { knownPerson, operation } from "./operation.ts";

const phone = matching(/^\+\d{7,15}$/);

function personByPhone(world: World, number: string): Person | undefined {
  return Object.values(world.people).find((person) => person.phone === Number(number));
}

function rename(person: Person, firstName: string, lastName?: string): void {
  const others = person.names.filter(({ type }) => type !== "CUSTOM");
  person.names = [...others, { type: "CUSTOM", name: firstName, firstName, lastName }];
}

function addToContacts(person: Person): void {
  Object.assign(person, { inContacts: true, updateTime: Date.now() });
  if (person.status === "REMOVED") delete person.status;
}

const update = operation({
  opcode: 34,
  writes: true,
  request: {
    contactId: id,
    action: oneOf("ADD", "REMOVE", "BLOCK", "UNBLOCK", "UPDATE"),
    firstName: optional(str),
    lastName: optional(nullable(str)),
  },
  answer({ contactId, action, firstName, lastName }, { world, push }) {
    demand((action === "UPDATE") === (firstName !== undefined), "firstName goes with UPDATE");
    const person = knownPerson(world, contactId);
    person.updateTime = Date.now();
    if (action === "ADD") addToContacts(person);
    if (action === "REMOVE") Object.assign(person, { inContacts: false, status: "REMOVED" });
    if (action === "BLOCK") person.status = "BLOCKED";
    if (action === "UNBLOCK") delete person.status;
    // Without the lastName key MAX reports success and changes nothing.
    if (firstName !== undefined && lastName !== undefined) rename(person, firstName, lastName ?? undefined);
    const answer = { contact: presentPerson(person) };
    push(131, answer);
    return action.endsWith("BLOCK") ? undefined : answer;
  },
});

export const contactOperations = [
  update,
  operation({
    opcode: 32,
    request: { contactIds: list(id, 1, 100) },
    answer: ({ contactIds }, { world }) => ({
      contacts: contactIds.flatMap((contactId) => world.people[contactId] ?? []).map(presentPerson),
    }),
  }),
  operation({
    opcode: 46,
    request: { phone },
    answer({ phone }, { world, readings }) {
      const person = personByPhone(world, phone);
      if (person) return { contact: presentPerson(person) };
      return readings.phoneLookupMiss === "error" ? refuse("not.found") : {};
    },
  }),
  operation({
    opcode: 36,
    request: { status: oneOf("BLOCKED"), count: unsigned, from: unsigned },
    answer({ count, from }, { world }) {
      const blocked = Object.values(world.people).filter(({ status }) => status === "BLOCKED");
      return { contacts: blocked.slice(from, from + count).map(presentPerson) };
    },
  }),
  operation({
    opcode: 21,
    writes: true,
    request: { contactList: record(phone, shape({ firstName: str })) },
    answer({ contactList }, { world }) {
      const found = Object.entries(contactList).flatMap(([number, { firstName }]) => {
        const person = personByPhone(world, number);
        if (!person) return [];
        addToContacts(person);
        rename(person, firstName);
        return { number, person };
      });
      return {
        phones: Object.fromEntries(found.map(({ number, person }) => [number, person.phone])),
        contacts: found.map(({ person }) => presentPerson(person)),
      };
    },
  }),
];
