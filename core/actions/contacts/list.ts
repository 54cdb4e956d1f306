import type { InputOf } from "../../input/fields.ts";
import type { PersonRecord } from "../../model.ts";
import { dialogId } from "../../protocol/ids.ts";
import { isNamed } from "../../view/match.ts";
import type { Person } from "../../view/values.ts";
import type { AccountContext } from "../context.ts";
import { findPerson } from "../find.ts";
import { firstOf, type List, mapList, wanted } from "../list.ts";
import type { LIST_INPUT } from "./declarations.ts";

/** The most that MAX is asked for, so a list this long may not be whole. */
const BLOCKED_PAGE = 100;

export interface PersonDetails extends Person {
  /** The dialog with them, when there is one. */
  chatId?: string;
}

export function personDetails({ view }: AccountContext, person: PersonRecord): PersonDetails {
  return { ...view.person(person), chatId: view.chatRecord(dialogId(view.selfId, person.id))?.id };
}

/** MAX does not say whether an unblocked person is a contact, so they are left with no status. */
export function forgetBlock({ archive }: AccountContext, person: PersonRecord): void {
  archive.transaction(() => {
    archive.people.forget(person.id);
    archive.people.put([{ ...person, status: undefined }]);
  });
}

/** A login does not bring the blocked people, who have a request of their own. */
export async function blockedPeople(context: AccountContext): Promise<PersonRecord[]> {
  const { link, archive, view } = context;
  if (!link) return view.acquaintances(({ status }) => status === "blocked");
  const { listBlocked } = await import("../../protocol/operations/contacts.ts");
  const blocked = await link.read(listBlocked, undefined, context);
  archive.people.put(blocked.map((person) => ({ ...person, status: "blocked" })));
  const ids = new Set(blocked.map(({ id }) => id));
  const wereBlocked = archive.people.acquaintances(({ id, status }) => status === "blocked" && !ids.has(id));
  if (blocked.length < BLOCKED_PAGE) wereBlocked.forEach((person) => forgetBlock(context, person));
  return view.acquaintances(({ id }) => ids.has(id));
}

/** No request lists the address book, and a login brings only part of it. The partners of dialogs fill it out. */
function isContact({ status }: PersonRecord): boolean {
  return status === "contact" || status === undefined;
}

export async function listContacts(context: AccountContext, input: InputOf<typeof LIST_INPUT>): Promise<List<Person>> {
  const { view, link, settings } = context;
  const { search, blocked } = input;
  await link?.syncChats(context);
  const count = wanted(input, settings);
  const fits = (person: PersonRecord) => person.id !== view.selfId && (search === undefined || isNamed(person, search));
  const found = blocked
    ? (await blockedPeople(context)).filter(fits)
    : search === undefined
    ? view.acquaintances((person) => fits(person) && isContact(person), count + 1)
    : view.people(search, fits, count + 1);
  return mapList(firstOf(found, count), (person) => view.person(person));
}

export async function showContact(context: AccountContext, input: { person: string }): Promise<PersonDetails> {
  const { link, archive } = context;
  await link?.syncChats(context);
  const { id } = await findPerson(context, input.person);
  await link?.refreshPeople([id], context);
  return personDetails(context, archive.people.get(id)!);
}
