import type { Word } from "../../core/policy/step.ts";
import { operation, type WriteId } from "../api/operations.ts";
import { objectOf } from "../records/fields.ts";

/** Some bodies make an operation do a second thing, which needs its own word. */
const SECOND_WORDS: Partial<Record<WriteId, Word[]>> = {
  sendMessage: ["forward"],
  editMessage: ["forward"],
  sendComment: ["forward"],
  editComment: ["forward"],
  answerOnCallback: ["edit", "forward"],
  editChat: ["pin"],
  sendAction: ["read"],
};

/** Every word that an operation can need, the usual one first. */
export function possibleWords(id: WriteId): Word[] {
  return [operation(id).write!.word, ...SECOND_WORDS[id] ?? []];
}

/** The part of a body that is a message. */
export function messageIn(id: WriteId, body: unknown) {
  return objectOf(id === "answerOnCallback" ? objectOf(body).message : body);
}

export function wordsOf(id: WriteId, body: unknown): Word[] {
  const { action, pin, message } = objectOf(body);
  if (id === "sendAction" && action === "mark_seen") return ["read"];
  const does: Partial<Record<Word, unknown>> = {
    forward: objectOf(messageIn(id, body).link).type === "forward",
    edit: message,
    pin: typeof pin === "string",
  };
  return possibleWords(id).filter((word, index) => index === 0 || does[word]);
}
