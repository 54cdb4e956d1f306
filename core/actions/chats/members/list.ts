import type { InputOf } from "../../../input/fields.ts";
import type { ChatRecord } from "../../../model.ts";
import { listJoinRequests, listMembers, type Member as MemberRecord } from "../../../protocol/operations/members.ts";
import { isoTime } from "../../../text/time.ts";
import { isNamed } from "../../../view/match.ts";
import type { Person } from "../../../view/values.ts";
import { type AccountContext, online } from "../../context.ts";
import { firstOf, type List, mapList, wanted } from "../../list.ts";
import { adminsOf, findGroup, refreshed } from "../group.ts";
import type { MEMBERS_INPUT } from "./declarations.ts";

export interface Member extends Person {
  role: "owner" | "admin" | "member";
  lastSeen?: string;
}

/** Each member once. How MAX marks the last page is unknown, so a page with nobody new ends the list too. */
export async function* memberPages(context: AccountContext, chat: ChatRecord): AsyncGenerator<MemberRecord[]> {
  const seen = new Set<string>();
  let marker: bigint | undefined;
  do {
    const page = await online(context).read(listMembers, { chatId: chat.id, marker }, context);
    const fresh = page.members.filter(({ person }) => !seen.has(person.id) && seen.add(person.id));
    context.archive.people.put(fresh.map(({ person }) => person));
    context.progress({ label: "Reading members", done: seen.size, total: chat.memberCount, unit: "items" });
    yield fresh;
    marker = fresh.length > 0 && page.marker !== marker ? page.marker : undefined;
  } while (marker !== undefined);
}

export async function joinRequests(context: AccountContext, chat: ChatRecord) {
  const { members, marker } = await online(context).read(listJoinRequests, { chatId: chat.id }, context);
  const people = members.map(({ person }) => person);
  context.archive.people.put(people);
  return { people, isWhole: marker === undefined || people.length < 100 };
}

function toMember({ view }: AccountContext, chat: ChatRecord, { person, seenAt }: MemberRecord): Member {
  const role = person.id === chat.ownerId ? "owner" : chat.adminIds?.includes(person.id) ? "admin" : "member";
  return { ...view.person(person), role, lastSeen: seenAt === undefined ? undefined : isoTime(seenAt) };
}

export async function listGroupMembers(
  context: AccountContext,
  input: InputOf<typeof MEMBERS_INPUT>,
): Promise<List<Member>> {
  const { search } = input;
  const count = wanted(input, context.settings);
  const stored = await findGroup(context, input.chat);
  const found: MemberRecord[] = [];
  const collect = async () => {
    for await (const page of memberPages(context, stored)) {
      found.push(...page.filter(({ person }) => search === undefined || isNamed(person, search)));
      if (found.length > count) break;
    }
  };
  const [chat] = await Promise.all([refreshed(context, stored), collect()]);
  return mapList(firstOf(found, count), (member) => toMember(context, chat, member));
}

export async function listAdmins(context: AccountContext, input: { chat: string }): Promise<List<Member>> {
  const chat = await refreshed(context, await findGroup(context, input.chat));
  const ids = adminsOf(chat);
  await context.link?.syncPeople(ids, context);
  const items = ids.map((id) => toMember(context, chat, { person: context.archive.people.get(id) ?? { id } }));
  return { items, hasMore: false };
}

export async function listRequests(
  context: AccountContext,
  input: Omit<InputOf<typeof MEMBERS_INPUT>, "search">,
): Promise<List<Person>> {
  const { people, isWhole } = await joinRequests(context, await findGroup(context, input.chat));
  if (!isWhole) context.notice("MAX shows 100 requests at a time. Answer these to see the rest.");
  const { items, hasMore } = firstOf(people, wanted(input, context.settings));
  return { items: items.map((person) => context.view.person(person)), hasMore: hasMore || !isWhole };
}
