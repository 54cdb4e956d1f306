import { writing } from "../operation.ts";
import { bareId, wrappedId } from "../pack.ts";
import { POLL_SETTINGS, readPollState } from "../records/attachment.ts";
import { readMessage } from "../records/message.ts";
import { asFields, asId, asList, asNumber, required } from "../values.ts";
import {
  addressFields,
  type Envelope,
  envelopeFields,
  type MessageAddress,
  type RawAttachment,
  readSent,
} from "./messages.ts";

export interface NewPoll extends Envelope {
  title: string;
  answers: readonly string[];
  anonymous?: boolean;
  multiple?: boolean;
  revote?: boolean;
}

export const createPoll = writing({
  opcode: 64,
  summary: "Send a poll",
  confidence: "confirmed",
  source: "clients",
  request: (poll: NewPoll) =>
    envelopeFields(poll, {
      text: "",
      cid: poll.cid,
      elements: [],
      attaches: [{
        _type: "POLL",
        title: poll.title,
        answers: poll.answers.map((text) => ({ text })),
        settings: (poll.anonymous ? POLL_SETTINGS.anonymous : 0) | (poll.multiple ? POLL_SETTINGS.multiple : 0) |
          (poll.revote ? POLL_SETTINGS.revote : 0),
      }],
    }),
  answer: readSent,
});

/** No answers takes the vote back, which must come before a changed vote. */
export const votePoll = writing({
  opcode: 304,
  summary: "Vote, or take the vote back",
  confidence: "measured",
  source: "max-cli",
  request: (input: MessageAddress & { pollId: string; answerIds: readonly number[] }) => ({
    ...addressFields(input),
    pollId: wrappedId(input.pollId),
    // Bare: when they were wrapped, MAX closed the socket.
    answersIds: input.answerIds,
  }),
  answer: (answer) => readPollState(answer.state),
});

/** `poll` is the raw attachment, so that settings which we do not know are kept. */
export const closePoll = writing({
  opcode: 67,
  summary: "Close a poll",
  confidence: "observed",
  source: "web client",
  request: ({ poll, ...address }: MessageAddress & { poll: RawAttachment }) => ({
    ...addressFields(address),
    attachments: [{
      _type: "POLL",
      pollId: bareId(required(asId(poll.pollId), "the poll's id")),
      title: poll.title,
      answers: asList(poll.answers, asFields)?.map(({ text }) => ({ text })),
      settings: (asNumber(poll.settings) ?? 0) | POLL_SETTINGS.closed,
    }],
  }),
  answer: (answer, { chatId }) => readMessage(answer.message, chatId),
});
