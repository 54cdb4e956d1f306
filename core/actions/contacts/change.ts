import { badInput } from "../../errors.ts";
import type { InputOf } from "../../input/fields.ts";
import { isPersonId, type PersonRecord } from "../../model.ts";
import { changeContact, renameContact } from "../../protocol/operations/contacts.ts";
import type { Person } from "../../view/values.ts";
import type { Write } from "../action.ts";
import { peopleText } from "../chats/group.ts";
import { type AccountContext, online } from "../context.ts";
import { findPerson } from "../find.ts";
import type { RENAME_INPUT } from "./declarations.ts";
import { blockedPeople, forgetBlock } from "./list.ts";

type Change = "add" | "remove" | "block" | "unblock";

async function findOther(context: AccountContext, typed: string): Promise<PersonRecord> {
  const person = await findPerson(context, typed);
  if (person.id !== context.view.selfId) return person;
  throw badInput(
    "That person is this account.",
    "`max account update` changes its own profile.",
  );
}

function store({ archive, view }: AccountContext, asked: PersonRecord, answer: PersonRecord | undefined): Person {
  archive.people.put(answer ? [asked, answer] : [asked]);
  return view.person(archive.people.get(asked.id)!);
}

const STATUS_AFTER = { add: "contact", remove: "removed", block: "blocked", unblock: undefined } as const;

export function changer(change: Change, summary: string) {
  return async (context: AccountContext, input: { person: string }, write: Write): Promise<Person> => {
    if (change === "unblock" && !isPersonId(input.person)) await blockedPeople(context);
    const person = await findOther(context, input.person);
    const [changed] = await write(
      [{ summary, slots: 0, details: { person: peopleText(context, [person]) } }],
      async (permit) => {
        const answer = await online(context).write(permit, changeContact, { personId: person.id, change }, context);
        if (change === "unblock" && person.status === "blocked") forgetBlock(context, person);
        return store(context, { id: person.id, status: STATUS_AFTER[change] }, answer);
      },
    );
    return changed!;
  };
}

export async function rename(
  context: AccountContext,
  input: InputOf<typeof RENAME_INPUT>,
  write: Write,
): Promise<Person> {
  const person = await findOther(context, input.person);
  const request = {
    personId: person.id,
    firstName: input.firstName.trim(),
    lastName: input.lastName?.trim() || undefined,
  };
  const name = `${request.firstName} ${request.lastName ?? ""}`.trim();
  const step = { summary: "Rename a contact", slots: 0, details: { person: peopleText(context, [person]), name } };
  const [renamed] = await write(
    [step],
    async (permit) =>
      store(context, { id: person.id, name }, await online(context).write(permit, renameContact, request, context)),
  );
  return renamed!;
}
