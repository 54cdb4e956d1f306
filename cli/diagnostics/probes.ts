/** One read of each kind, to see whether MAX still answers in the shape that we expect. */
import { SAVED_CHAT_ID } from "../../core/model.ts";
import type { ReadOperation } from "../../core/protocol/operation.ts";
import { listSessions } from "../../core/protocol/operations/account.ts";
import { chatInfo, listChats } from "../../core/protocol/operations/chats.ts";
import { contactInfo } from "../../core/protocol/operations/contacts.ts";
import { listFolders } from "../../core/protocol/operations/folders.ts";
import { listMembers } from "../../core/protocol/operations/members.ts";
import { readHistory, readScheduled } from "../../core/protocol/operations/messages.ts";
import { readReactions } from "../../core/protocol/operations/reactions.ts";
import { examine, type Finding } from "./finding.ts";
import { type AnswerShape, differences, shapeOf } from "./shape.ts";

export type Read = <Input, Output>(operation: ReadOperation<Input, Output>, input: Input) => Promise<Output>;

type Expected = Record<string, string>;

const ID = "number|string";
const REPORT_IT = "Update max. If it stays, attach the file from `max doctor report create --online` to an issue.";

const at = (path: string, fields: Expected): Expected =>
  Object.fromEntries(Object.entries(fields).map(([name, type]) => [`${path}.${name}`, type]));

const PERSON = { id: ID, names: "list", phone: `${ID}?`, link: "string?" };
const CHATS = at("chats[]", {
  id: ID,
  type: "string",
  lastEventTime: "number",
  title: "string?",
  participants: "map?",
  newMessages: "number?",
  lastMessage: "map?",
});
const MESSAGES = at("messages[]", {
  "id": ID,
  "time": "number",
  "sender": `${ID}?`,
  "text": "string?",
  "elements": "list?",
  "attaches": "list?",
  "attaches[]._type": "string",
});

/** After anything else, such as a rate limit or a lost connection, asking on could only harm the account. */
const HARMLESS_FAILURES = ["invalid_response", "not_found", "provider_error"];

export async function probeReads(read: Read, selfId: string): Promise<Finding[]> {
  const findings: Finding[] = [];

  async function probe<Input, Output>(
    check: string,
    operation: ReadOperation<Input, Output>,
    input: Input | false,
    expected: Expected = {},
  ): Promise<Output | undefined> {
    const stopped = findings.some(({ error }) => error && !HARMLESS_FAILURES.includes(error.code));
    let output: Output | undefined;
    let shape: AnswerShape = {};
    const finding = await examine(check, async () => {
      if (stopped) return { status: "skipped", detail: "Not asked, after the failure above." };
      if (input === false) return { status: "skipped", detail: "The account has nothing to ask this about." };
      const answer: typeof operation.answer = (raw, ...rest) => {
        shape = shapeOf(raw);
        return operation.answer(raw, ...rest);
      };
      output = await read({ ...operation, answer }, input);
      const changed = differences(shape, expected);
      if (changed.length === 0) return { status: "ok", detail: "The answer has the expected shape." };
      return {
        status: "problem",
        detail: `${changed.join("; ")}.`,
        fix: REPORT_IT,
        facts: { changed },
        error: { code: "invalid_response" },
      };
    });
    const isUnexpected = finding.status === "problem" && Object.keys(shape).length > 0;
    findings.push({
      ...finding,
      ...finding.error && HARMLESS_FAILURES.includes(finding.error.code) && { fix: REPORT_IT },
      facts: { ...finding.facts, opcode: operation.opcode, shape: isUnexpected ? shape : undefined },
    });
    return output;
  }

  const page = await probe("chat list", listChats, { marker: Date.now() }, CHATS);
  const chats = page?.chats.filter(({ chat }) => !chat.left) ?? [];
  const chatId = chats.find(({ lastMessage }) => lastMessage)?.chat.id ?? SAVED_CHAT_ID;
  const group = chats.find(({ chat }) => chat.kind === "group")?.chat;

  await probe("one chat", chatInfo, { chatIds: [chatId] }, CHATS);
  const history = await probe("history", readHistory, { chatId, from: Date.now(), backward: 20 }, MESSAGES);
  const newest = history?.at(-1);
  const someMessage = newest !== undefined && { chatId, messageIds: [newest.id] };
  await probe("reactions", readReactions, someMessage);
  await probe("scheduled", readScheduled, { chatId: SAVED_CHAT_ID }, MESSAGES);
  await probe("people", contactInfo, { personIds: [selfId] }, at("contacts[]", PERSON));
  await probe("members", listMembers, group !== undefined && { chatId: group.id }, at("members[].contact", PERSON));
  await probe("folders", listFolders, undefined, at("folders[]", { id: "string", title: "string" }));
  await probe("sessions", listSessions, undefined);
  return findings;
}
