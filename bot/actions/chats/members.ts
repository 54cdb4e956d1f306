import type { Write } from "../../../core/actions/action.ts";
import { firstOf, type List, wanted } from "../../../core/actions/list.ts";
import { notFound } from "../../../core/errors.ts";
import type { InputOf } from "../../../core/input/fields.ts";
import { isoTime } from "../../../core/text/time.ts";
import { personByName } from "../../../core/view/match.ts";
import type { Chat, Person } from "../../../core/view/values.ts";
import type { JsonObject } from "../../api/json.ts";
import type { WriteId } from "../../api/operations.ts";
import type { Call } from "../../api/request.ts";
import { type MemberRecord, readMember } from "../../records/chats.ts";
import { mainList, textOf } from "../../records/fields.ts";
import { performSteps } from "../../writes/perform.ts";
import { planCall } from "../../writes/plan.ts";
import { ask, type BotContext } from "../context.ts";
import { findKnownChat, typedPersonId } from "../find.ts";
import type { MEMBERS_INPUT, PEOPLE_INPUT, PROMOTE_INPUT, REMOVE_INPUT } from "./declarations.ts";

export interface Member extends Person {
  role: MemberRecord["role"];
  rights: string[];
  joinedAt?: string;
}

export interface MembersChanged {
  chat: Chat;
  people: Person[];
}

const PAGE_SIZE = 100;

function learnMembers({ memory }: BotContext, answer: JsonObject): MemberRecord[] {
  const members = mainList(answer, "members").map(readMember);
  memory.notePeople(members.map(({ person }) => person));
  return members;
}

/** At least `count` of them, unless the chat has fewer. */
async function fetchMembers(context: BotContext, chatId: string, count: number): Promise<MemberRecord[]> {
  const found = new Map<string, MemberRecord>();
  let marker: string | undefined;
  do {
    const held = found.size;
    const answer = await ask(context, "getMembers", { chatId, marker, count: Math.min(count, PAGE_SIZE) });
    for (const member of learnMembers(context, answer)) found.set(member.person.id, member);
    context.progress({ label: "Reading members", done: found.size, unit: "items" });
    marker = found.size > held ? textOf(answer.marker) : undefined;
  } while (marker !== undefined && found.size < count);
  return [...found.values()];
}

export async function fetchAdmins(context: BotContext, chatId: string): Promise<MemberRecord[]> {
  return learnMembers(context, await ask(context, "getAdmins", { chatId }));
}

function shown({ view }: BotContext, members: MemberRecord[]): Member[] {
  return members.map(({ person, role, rights, joinedAt }) => ({
    ...view.person(person),
    role,
    rights,
    joinedAt: joinedAt === undefined ? undefined : isoTime(joinedAt),
  }));
}

export async function listMembers(context: BotContext, input: InputOf<typeof MEMBERS_INPUT>): Promise<List<Member>> {
  const count = wanted(input, context.settings);
  const { id } = await findKnownChat(context, input.chat);
  return firstOf(shown(context, await fetchMembers(context, id, count + 1)), count);
}

export async function listAdmins(context: BotContext, input: { chat: string }): Promise<List<Member>> {
  const { id } = await findKnownChat(context, input.chat);
  return { items: shown(context, await fetchAdmins(context, id)), hasMore: false };
}

/** A name is looked for among all the chat's members, and only among them. */
async function memberIds(context: BotContext, chatId: string, typed: string[]): Promise<string[]> {
  const members = typed.every(typedPersonId) ? [] : await fetchMembers(context, chatId, Infinity);
  const people = members.map(({ person }) => person);
  return typed.map((name) => {
    const id = typedPersonId(name) ?? personByName(context.view, name, people)?.id;
    if (id !== undefined) return id;
    throw notFound("No member of that chat has that name.", `See \`${context.profile.command} chats members list\`.`);
  });
}

async function changeEach(
  context: BotContext,
  input: InputOf<typeof PEOPLE_INPUT>,
  write: Write,
  callFor: (chatId: string, personId: string) => Call<WriteId>,
): Promise<MembersChanged> {
  const { view, archive } = context;
  const chat = await findKnownChat(context, input.chat);
  const ids = [...new Set(await memberIds(context, chat.id, input.people))];
  const steps = [];
  for (const id of ids) steps.push(await planCall(context, callFor(chat.id, id)));
  await performSteps(context, write, steps);
  return { chat: view.chat(chat), people: ids.map((id) => view.person(archive.people.get(id) ?? { id })) };
}

export function remove(context: BotContext, input: InputOf<typeof REMOVE_INPUT>, write: Write) {
  return changeEach(context, input, write, (chatId, user_id) => ({
    id: "removeMember",
    parameters: { chatId, user_id, block: input.block },
  }));
}

export function promote(context: BotContext, input: InputOf<typeof PROMOTE_INPUT>, write: Write) {
  return changeEach(context, input, write, (chatId, user_id) => ({
    id: "postAdmins",
    parameters: { chatId },
    body: { admins: [{ user_id, permissions: input.can }] },
  }));
}

export function demote(context: BotContext, input: InputOf<typeof PEOPLE_INPUT>, write: Write) {
  return changeEach(
    context,
    input,
    write,
    (chatId, userId) => ({ id: "deleteAdmins", parameters: { chatId, userId } }),
  );
}
