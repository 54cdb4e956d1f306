import { badInput } from "../../errors.ts";
import type { PersonRecord } from "../../model.ts";
import { type Operation, reading, writing } from "../operation.ts";
import { wrappedId } from "../pack.ts";
import { readProfile, secondsOrMs } from "../records/person.ts";
import { asFields, asId, type Fields, mainList, present } from "../values.ts";
import { changedChat } from "./chats.ts";

export interface Member {
  person: PersonRecord;
  seenAt?: number;
}

/** Roles are not here: they are in the chat. */
export interface MemberPage {
  members: Member[];
  /** Absent on the last page. Only short lists were measured, so also stop when it repeats or nobody is new. */
  marker?: bigint;
}

function memberPage(answer: Fields): MemberPage {
  const members = mainList(answer, "members").map((member) =>
    present({ person: readProfile(member), seenAt: secondsOrMs(asFields(asFields(member)?.presence)?.seen) })
  );
  return present({ members, marker: BigInt(asId(answer.marker) ?? 0) || undefined });
}

export const listMembers = reading({
  opcode: 59,
  summary: "A page of a chat's members",
  confidence: "measured",
  source: "max-cli",
  request: ({ chatId, marker }: { chatId: string; marker?: bigint }) => ({
    chatId: wrappedId(chatId),
    type: "MEMBER",
    marker: marker ?? 0,
    count: 50,
  }),
  answer: memberPage,
});

export const listJoinRequests = reading({
  opcode: 59,
  summary: "Who has asked to join",
  confidence: "confirmed",
  source: "clients",
  request: ({ chatId }: { chatId: string }) => ({ chatId: wrappedId(chatId), type: "JOIN_REQUEST", count: 100 }),
  answer: memberPage,
});

function memberChange<Change>(
  facts: Pick<Operation<never, never>, "summary" | "confidence" | "source">,
  fields: (change: Change) => Fields,
) {
  return writing({
    opcode: 77,
    ...facts,
    request(input: Change & { chatId: string; personIds: string[] }) {
      // With nobody named, MAX answers every join request at once.
      if (input.personIds.length === 0) throw badInput("Nobody was named.", "Name at least one person.");
      return { chatId: wrappedId(input.chatId), userIds: input.personIds.map(wrappedId), ...fields(input) };
    },
    answer: changedChat,
  });
}

const MEASURED = { confidence: "measured on JSON", source: "max-cli" } as const;
const CONFIRMED = { confidence: "confirmed", source: "clients" } as const;

export const addMembers = memberChange(
  { summary: "Add people to a chat", ...MEASURED },
  ({ showHistory }: { showHistory: boolean }) => ({ operation: "add", showHistory }),
);

export const removeMembers = memberChange(
  { summary: "Remove people from a chat, keeping their messages", ...MEASURED },
  (_: object) => ({ operation: "remove", cleanMsgPeriod: 0 }),
);

const RIGHT_BITS = { members: 2, admins: 4, info: 8, pin: 16, link: 128, post: 256, edit: 512, delete: 1024 } as const;
export type AdminRight = keyof typeof RIGHT_BITS;

export const addAdmins = memberChange(
  { summary: "Make members admins", ...MEASURED },
  ({ rights }: { rights: readonly AdminRight[] }) => ({
    operation: "add",
    type: "ADMIN",
    permissions: rights.reduce((bits, right) => bits | RIGHT_BITS[right], 0),
  }),
);

export const removeAdmins = memberChange(
  { summary: "Make admins plain members", ...MEASURED },
  (_: object) => ({ operation: "remove", type: "ADMIN" }),
);

export const acceptJoinRequests = memberChange(
  { summary: "Accept requests to join", ...CONFIRMED },
  ({ showHistory }: { showHistory?: boolean }) => ({
    operation: "add",
    type: "JOIN_REQUEST",
    showHistory: showHistory || undefined,
  }),
);

export const declineJoinRequests = memberChange(
  { summary: "Decline requests to join", ...CONFIRMED },
  (_: object) => ({ operation: "remove", type: "JOIN_REQUEST" }),
);
