import { badInput, notFound } from "../../errors.ts";
import type { InputOf, MESSAGE_INPUT } from "../../input/fields.ts";
import type { MessageRecord, PollAnswer } from "../../model.ts";
import { checkLength } from "../../protocol/limits.ts";
import { closePoll, createPoll, votePoll } from "../../protocol/operations/polls.ts";
import type { PollState } from "../../protocol/records/attachment.ts";
import type { View } from "../../view/view.ts";
import type { Write } from "../action.ts";
import { type AccountContext, online } from "../context.ts";
import { findChat } from "../find.ts";
import { findMessage } from "../messages/read.ts";
import { detailsOf, inChat, messagePreview } from "../preview.ts";
import { nextSendId } from "../sending/send-id.ts";
import type { Sent } from "../sending/send.ts";
import { fetchMessage, keepChanged, keepSent } from "../sending/target.ts";
import { chooseAnswers, type Poll } from "./answers.ts";
import type { CREATE_POLL_INPUT, VOTE_INPUT } from "./declarations.ts";

export type ShownPoll = Poll & { chatId: string; messageId: string };

type PollInput = InputOf<typeof MESSAGE_INPUT>;

function shownPoll(view: View, record: MessageRecord): ShownPoll {
  const { attachments, forwarded } = view.message(record);
  const poll = [...attachments, ...forwarded?.attachments ?? []].find((one): one is Poll => one.kind === "poll");
  if (poll) return { chatId: record.chatId, messageId: record.id, ...poll };
  throw notFound(`Message ${record.id} holds no poll.`, "`max messages list` shows polls with their message ids.");
}

/** Votes change without a push, so a poll is asked for afresh. */
async function fetchPoll(context: AccountContext, input: PollInput) {
  const chat = await findChat(context, input.chat);
  const fetched = await fetchMessage(context, chat.id, input.message);
  const address = { chatId: chat.id, messageId: fetched.message.id };
  return { ...fetched, chat, address, poll: shownPoll(context.view, fetched.message) };
}

export async function showPoll(context: AccountContext, input: PollInput): Promise<ShownPoll> {
  if (context.link) return (await fetchPoll(context, input)).poll;
  return shownPoll(context.view, await findMessage(context, (await findChat(context, input.chat)).id, input.message));
}

function withVotes(message: MessageRecord, { total, results }: PollState): MessageRecord {
  const counted = (answer: PollAnswer) => ({
    ...answer,
    votes: 0,
    chosen: false,
    ...results.find(({ id }) => id === answer.id),
  });
  const update = (attachments: MessageRecord["attachments"]) =>
    attachments.map((one) => one.kind === "poll" ? { ...one, total, answers: one.answers.map(counted) } : one);
  const { attachments, forwarded } = message;
  return {
    ...message,
    attachments: update(attachments),
    forwarded: forwarded && { ...forwarded, attachments: update(forwarded.attachments) },
  };
}

export async function vote(
  context: AccountContext,
  input: InputOf<typeof VOTE_INPUT>,
  write: Write,
): Promise<ShownPoll> {
  const { view, archive } = context;
  const { chat, address, message, poll } = await fetchPoll(context, input);
  const pollId = poll.id;
  if (pollId === undefined) throw badInput("MAX gave this poll no id.", "Vote in the MAX app.");
  const chosen = chooseAnswers(poll, input.answers ?? []);
  // MAX takes a changed vote only after the first is taken back, and a closed poll would not take the new one.
  const changes = chosen.length > 0 && poll.revote && !poll.closed && poll.answers.some((answer) => answer.chosen);
  const steps = (changes ? [[], chosen] : [chosen]).map((answers) => ({
    summary: answers.length > 0 ? "Vote in a poll" : "Take a vote back",
    ...inChat(view, chat),
    details: detailsOf({ poll: messagePreview(view, message), answers: answers.map(({ text }) => text).join("\n") }),
    slots: 0,
    answerIds: answers.map(({ id }) => id),
  }));
  const results = await write(steps, async (permit, { answerIds }) => {
    const state = await online(context).write(permit, votePoll, { ...address, pollId, answerIds }, context);
    const counted = withVotes(message, state);
    archive.messages.put([counted]);
    return counted;
  });
  return shownPoll(view, results.at(-1)!);
}

export async function create(
  context: AccountContext,
  input: InputOf<typeof CREATE_POLL_INPUT>,
  write: Write,
): Promise<Sent> {
  const link = online(context);
  const { question, answers, multiple, anonymous, revote, silent } = input;
  checkLength("text", [question, ...answers].join(""), link.limits.textLength, "Shorten the question and the answers.");
  const chat = await findChat(context, input.chat);
  const sendId = nextSendId(context);
  const switches = { multiple, anonymous, revote, silent };
  const details = detailsOf({
    ...Object.fromEntries(answers.map((answer, at) => [`answer ${at + 1}`, answer])),
    switches: Object.entries(switches).flatMap(([name, on]) => on ? name : []).join(", "),
  });
  const step = { summary: "Send a poll", ...inChat(context.view, chat), text: question, details, slots: 1, sendId };
  const [sent] = await write([step], async (permit) => {
    const request = { chatId: chat.id, cid: Number(sendId), title: question, answers, ...switches };
    return { message: keepSent(context, chat, await link.write(permit, createPoll, request, context)) };
  });
  return { ...sent!, sendId };
}

export async function close(context: AccountContext, input: PollInput, write: Write): Promise<ShownPoll> {
  const { view } = context;
  const { chat, address, message, poll, rawAttachments } = await fetchPoll(context, input);
  const raw = rawAttachments[message.attachments.findIndex(({ kind }) => kind === "poll")];
  if (!raw) throw badInput("A forwarded poll cannot be closed.", "Close it in the chat that it came from.");
  const details = { poll: messagePreview(view, message) };
  const steps = poll.closed ? [] : [{ summary: "Close a poll", ...inChat(view, chat), details, slots: 1 }];
  const [closed = message] = await write(steps, async (permit) => {
    const changed = await online(context).write(permit, closePoll, { ...address, poll: raw }, context);
    keepChanged(context, changed);
    return changed;
  });
  return shownPoll(view, closed);
}
