/** Which messages wait for the account's answer. */
import { type ChatRecord, isServiceMessage, type MessageRecord, type PersonRecord } from "../../model.ts";
import { phraseFinder, wordsOf } from "../../moderation/words.ts";
import { adminsOf } from "../chats/group.ts";

const CLOSING_WORDS = new Set(
  "ок окей ага угу ясно понял поняла понятно принято хорошо ладно отлично супер договорились спасибо спс большое благодарю пока ok okay thanks thx bye"
    .split(" "),
);

/** A question mark inside a link asks nothing. */
function isQuestion({ text }: MessageRecord): boolean {
  return /\?(?![\w%])/.test(text);
}

/** A thank-you, an emoji or a sticker ends a conversation. */
function closes(message: MessageRecord): boolean {
  const { text, attachments, forwarded } = message;
  return !forwarded && !isQuestion(message) && attachments.every(({ kind }) => kind === "sticker") &&
    wordsOf(text).every((word) => CLOSING_WORDS.has(word));
}

/**
 * Of the messages after the account's last one: in a dialog, all of them; in a group, those that reply to it or name
 * it; and in a group that it runs, also the questions that nobody has replied to and no admin has written after.
 */
export function unanswered(chat: ChatRecord, messages: readonly MessageRecord[], self: PersonRecord): MessageRecord[] {
  const spoken = messages.filter((message) => !message.deleted && !isServiceMessage(message));
  const since = spoken.slice(spoken.findLastIndex(({ senderId }) => senderId === self.id) + 1);
  if (chat.kind === "dialog") return since.every(closes) ? [] : since;

  const findName = phraseFinder(
    [self.firstName, self.username].flatMap((name) => name && wordsOf(name).length > 0 ? [name] : []),
  );
  const isAddressed = (message: MessageRecord) =>
    (message.replyTo?.senderId === self.id && !closes(message)) || findName(message.text) !== undefined;
  const admins = adminsOf(chat);
  const lastOfAdmin = since.findLastIndex(({ senderId }) => senderId !== undefined && admins.includes(senderId));
  const repliedTo = new Set(
    since.flatMap(({ senderId, replyTo }) => replyTo && replyTo.senderId !== senderId ? [replyTo.id] : []),
  );
  return since.filter((message, index) =>
    isAddressed(message) ||
    (admins.includes(self.id) && index > lastOfAdmin && isQuestion(message) && !message.replyTo &&
      !repliedTo.has(message.id))
  );
}
