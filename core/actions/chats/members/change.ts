import { badInput, notFound } from "../../../errors.ts";
import type { InputOf } from "../../../input/fields.ts";
import { type ChatRecord, isPersonId, type PersonRecord } from "../../../model.ts";
import type { Step } from "../../../policy/step.ts";
import type { WriteOperation } from "../../../protocol/operation.ts";
import * as operations from "../../../protocol/operations/members.ts";
import type { ChatEntry } from "../../../protocol/records/chat.ts";
import { personByName } from "../../../view/match.ts";
import type { Chat, Person } from "../../../view/values.ts";
import type { Write } from "../../action.ts";
import { type AccountContext, online } from "../../context.ts";
import { findPerson } from "../../find.ts";
import { inChat } from "../../preview.ts";
import { bringing, findGroup, findPeople, peopleText, storeChat } from "../group.ts";
import type { ADMIT_INPUT, CHANGE_INPUT, PROMOTE_INPUT } from "./declarations.ts";
import { joinRequests, memberPages } from "./list.ts";

export interface MembersChanged {
  chat: Chat;
  people: Person[];
}

type Input = InputOf<typeof CHANGE_INPUT>;

interface Target {
  chat: ChatRecord;
  people: PersonRecord[];
}

/** A name is looked for among all who could be meant, and only among them: a namesake elsewhere is no match. */
async function among(context: AccountContext, input: Input, list: "members" | "requests"): Promise<Target> {
  const chat = await findGroup(context, input.chat);
  const pool: PersonRecord[] = [];
  const hasNames = !input.people.every(isPersonId);
  if (hasNames && list === "requests") pool.push(...(await joinRequests(context, chat)).people);
  else if (hasNames) {
    for await (const page of memberPages(context, chat)) pool.push(...page.map(({ person }) => person));
  }
  const people = await findPeople(context, input.people, async (typed) => {
    if (isPersonId(typed)) return await findPerson(context, typed);
    const person = personByName(context.view, typed, pool);
    if (person) return person;
    const hint = `\`max chats ${list} list ${chat.id} --all\` shows them.`;
    throw notFound(`Nobody among the ${list} of chat ${chat.id} has that name.`, hint);
  });
  return { chat, people };
}

async function change<Extra>(
  context: AccountContext,
  write: Write,
  { chat, people }: Target,
  step: Pick<Step, "summary" | "details"> & Partial<Step>,
  operation: WriteOperation<Extra & { chatId: string; personIds: string[] }, ChatEntry | undefined>,
  extra: Extra,
): Promise<MembersChanged> {
  const details = { people: peopleText(context, people), ...step.details };
  const [changed] = await write([{ ...inChat(context.view, chat), slots: 0, ...step, details }], async (permit) => {
    const request = { chatId: chat.id, personIds: people.map(({ id }) => id), ...extra };
    return storeChat(context, chat, await online(context).write(permit, operation, request, context));
  });
  return { chat: context.view.chat(changed!), people: people.map((person) => context.view.person(person)) };
}

function historyDetail(history: boolean) {
  return { "earlier messages": history ? "shown to them" : "not shown to them" };
}

export async function add(context: AccountContext, input: InputOf<typeof ADMIT_INPUT>, write: Write) {
  const showHistory = input.history ?? false;
  const target = { chat: await findGroup(context, input.chat), people: await findPeople(context, input.people) };
  const step = { summary: "Add people", ...bringing(context, target.people), details: historyDetail(showHistory) };
  return await change(context, write, target, step, operations.addMembers, { showHistory });
}

export async function remove(context: AccountContext, input: Input, write: Write) {
  const target = await among(context, input, "members");
  if (target.people.some(({ id }) => id === context.view.selfId)) {
    throw badInput("One of those people is this account.", "To leave, use `max chats leave`.");
  }
  return await change(context, write, target, { summary: "Remove people" }, operations.removeMembers, {});
}

export async function promote(context: AccountContext, input: InputOf<typeof PROMOTE_INPUT>, write: Write) {
  if (input.can?.length === 0) throw badInput("No right is named.", "Name some with --can, or leave it out.");
  const target = await among(context, input, "members");
  // Never `admins` unasked: it would let them hand out every other right.
  const rights = input.can ??
    (target.chat.kind === "channel" ? ["post", "edit", "delete"] : ["members", "pin", "delete"]);
  const step = { summary: "Make admins", details: { rights: rights.join(", ") } };
  return { ...await change(context, write, target, step, operations.addAdmins, { rights }), rights };
}

export async function demote(context: AccountContext, input: Input, write: Write) {
  const target = await among(context, input, "members");
  return await change(context, write, target, { summary: "Take admin rights away" }, operations.removeAdmins, {});
}

export async function accept(context: AccountContext, input: InputOf<typeof ADMIT_INPUT>, write: Write) {
  const showHistory = input.history ?? false;
  const target = await among(context, input, "requests");
  const step = { summary: "Accept requests to join", slots: target.people.length, details: historyDetail(showHistory) };
  return await change(context, write, target, step, operations.acceptJoinRequests, { showHistory });
}

export async function decline(context: AccountContext, input: Input, write: Write) {
  const target = await among(context, input, "requests");
  return await change(
    context,
    write,
    target,
    { summary: "Decline requests to join" },
    operations.declineJoinRequests,
    {},
  );
}
