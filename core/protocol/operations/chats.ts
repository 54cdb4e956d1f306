import type { MessageRecord, PersonRecord } from "../../model.ts";
import { reading, writing } from "../operation.ts";
import { bareId, wrappedId } from "../pack.ts";
import { type ChatEntry, readChat, readWholeChat } from "../records/chat.ts";
import { readMessage } from "../records/message.ts";
import { readProfile } from "../records/person.ts";
import { asNumber, asTime, type Fields, mainList } from "../values.ts";

export const listChats = reading({
  opcode: 53,
  summary: "A page of chats whose last event is before a time, newest first",
  confidence: "measured",
  source: "max-cli",
  request: ({ marker }: { marker: number }) => ({ marker }),
  /** How the last page is marked is unknown: also stop on a page with no new chat, or a marker that does not fall. */
  answer(answer, _, selfId) {
    const chats = mainList(answer, "chats").map((chat) => readWholeChat(chat, selfId));
    return { chats, marker: asTime(answer.marker) ?? oldestEventTime(chats) ?? 0 };
  },
});

export function oldestEventTime(chats: ChatEntry[]): number | undefined {
  const times = chats.flatMap(({ chat }) => chat.lastEventTime ?? []);
  return times.length === 0 ? undefined : times.reduce((oldest, time) => Math.min(oldest, time));
}

export const chatInfo = reading({
  opcode: 48,
  summary: "Chats by id",
  confidence: "measured",
  source: "max-cli",
  request: ({ chatIds }: { chatIds: string[] }) => ({ chatIds: chatIds.map(wrappedId) }),
  // Asked for chat 0, MAX is said to answer with others too.
  answer: (answer, { chatIds }, selfId) =>
    mainList(answer, "chats").map((chat) => readWholeChat(chat, selfId))
      .filter(({ chat }) => chatIds.includes(chat.id)).map(withCleared),
});

/** MAX may leave out what is empty, so in a group that was asked for by id, a missing one of these has been cleared. */
function withCleared(entry: ChatEntry): ChatEntry {
  const { chat } = entry;
  if (chat.kind !== "group" && chat.kind !== "channel") return entry;
  return { ...entry, chat: { adminIds: [], link: "", description: "", ...chat } };
}

export const markRead = writing({
  opcode: 50,
  summary: "Mark a chat read up to a message",
  confidence: "measured",
  source: "max-cli",
  /** `time` is the message's own: the current time would mark newer messages too. */
  request: ({ chatId, messageId, time }: { chatId: string; messageId: string; time: number }) => ({
    type: "READ_MESSAGE",
    chatId: wrappedId(chatId),
    messageId: wrappedId(messageId),
    mark: time,
  }),
  answer: (answer, { time }) => ({ unread: asNumber(answer.unread), mark: asTime(answer.mark) ?? time }),
});

/** A private link goes as `join/<token>`, a public one whole. */
function linkRequest({ link }: { link: string }): Fields {
  return { link: /(?:^|\/)(join\/[^/?#]+)/.exec(link)?.[1] ?? link };
}

function answeredChat(answer: Fields, _: unknown, selfId: string): ChatEntry {
  return readChat(answer.chat, selfId);
}

/** The change is made whether or not MAX shows the chat again. */
export function changedChat(answer: Fields, _: unknown, selfId: string): ChatEntry | undefined {
  return answer.chat ? readChat(answer.chat, selfId) : undefined;
}

export const linkInfo = reading({
  opcode: 89,
  summary: "What a link leads to, without joining",
  confidence: "measured on JSON",
  source: "max-cli",
  request: linkRequest,
  answer: (answer, _, selfId): ChatEntry | { person: PersonRecord } =>
    answer.user && !answer.chat ? { person: readProfile(answer.user) } : readChat(answer.chat, selfId),
});

export const joinChat = writing({
  opcode: 57,
  summary: "Join by a link, or ask to",
  confidence: "measured on JSON",
  source: "max-cli",
  request: linkRequest,
  answer: answeredChat,
});

export const leaveChat = writing({
  opcode: 58,
  summary: "Leave a group or channel",
  confidence: "measured on JSON",
  source: "max-cli",
  request: ({ chatId }: { chatId: string }) => ({ chatId: wrappedId(chatId) }),
  answer: (answer, { chatId }): MessageRecord | undefined =>
    answer.message ? readMessage(answer.message, chatId) : undefined,
});

/** Whether `cid` keeps a repeat from making a second chat is unknown: never retry this. */
export const createChat = writing({
  opcode: 64,
  summary: "Create a group or channel",
  confidence: "measured on JSON",
  source: "max-cli",
  request: (input: { cid: number; kind: "group" | "channel"; title: string; personIds: string[] }) => ({
    message: {
      cid: input.cid,
      attaches: [{
        _type: "CONTROL",
        event: "new",
        chatType: input.kind === "channel" ? "CHANNEL" : "CHAT",
        title: input.title,
        userIds: input.personIds.map(bareId),
      }],
    },
    notify: true,
  }),
  answer: answeredChat,
});

/** MAX takes one kind of change at a time, so each is an operation of its own. */
function chatChange<Change>(
  summary: string,
  fields: (change: Change) => Fields,
  confidence: "measured on JSON" | "confirmed" = "measured on JSON",
) {
  return writing({
    opcode: 55,
    summary,
    confidence,
    source: confidence === "confirmed" ? "clients" : "max-cli",
    request: (input: Change & { chatId: string }) => ({ chatId: wrappedId(input.chatId), ...fields(input) }),
    answer: changedChat,
  });
}

export const updateChat = chatChange(
  "Change a chat's title or description",
  ({ title, description }: { title?: string; description?: string }) => ({ theme: title, description }),
);

export const setChatPhoto = chatChange(
  "Change a chat's photo",
  ({ photoToken }: { photoToken: string }) => ({ photoToken }),
  "confirmed",
);

/** `JOIN_REQUEST` is for channels only. */
export type ChatFlag =
  | "ALL_CAN_PIN_MESSAGE"
  | "ONLY_ADMIN_CAN_ADD_MEMBER"
  | "ONLY_ADMIN_CAN_CALL"
  | "ONLY_OWNER_CAN_CHANGE_ICON_TITLE"
  | "MEMBERS_CAN_SEE_PRIVATE_LINK"
  | "JOIN_REQUEST";

export const setChatOptions = chatChange(
  "Change a chat's switches",
  ({ options }: { options: Partial<Record<ChatFlag, boolean>> }) => ({ options }),
);

export const resetChatLink = chatChange("Replace a chat's invite link", (_: object) => ({ revokePrivateLink: true }));

export const pinMessage = chatChange(
  "Pin a message in a group or channel",
  ({ messageId, notify }: { messageId: string; notify: boolean }) => ({
    pinMessageId: wrappedId(messageId),
    notifyPin: notify,
  }),
);

export const unpinMessage = chatChange(
  "Unpin the pinned message",
  (_: object) => ({ pinMessageId: wrappedId("0"), notifyPin: false }),
);
