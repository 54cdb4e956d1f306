import { MESSAGE, PAGING } from "../../../core/input/fields.ts";
import { CHAT, readAction, writeAction } from "../context.ts";
import { ALLOW_DANGEROUS, checkDeletion, checkWritten, WRITTEN } from "../messages/declarations.ts";

const POST = { chat: CHAT, post: { ...MESSAGE, about: "The id of the channel's post" } } as const;

export const COMMENT_INPUT = { ...POST, comment: { ...MESSAGE, about: "The comment's id" } } as const;
export const LIST_INPUT = { ...POST, ...PAGING } as const;
export const SEND_INPUT = { ...POST, ...WRITTEN, replyTo: { kind: "id", about: "The comment to answer" } } as const;
export const EDIT_INPUT = { ...COMMENT_INPUT, ...WRITTEN } as const;

const comments = () => import("./comments.ts");

export const COMMENT_ACTIONS = [
  readAction({
    name: "comments.list",
    summary: "Read the comments on a channel's post",
    examples: ["bot comments list -9007199254740993 <post>"],
    input: LIST_INPUT,
    tool: "read",
    load: async () => (await comments()).list,
  }),
  readAction({
    name: "comments.show",
    summary: "Show one comment",
    examples: ["bot comments show -9007199254740993 <post> <comment>"],
    input: COMMENT_INPUT,
    load: async () => (await comments()).show,
  }),
  writeAction({
    name: "comments.send",
    summary: "Comment on a channel's post",
    examples: ['bot comments send -9007199254740993 <post> "Да, можно половинку"'],
    input: SEND_INPUT,
    words: ["send"],
    tool: "send",
    check: (input) => checkWritten(input),
    load: async () => (await comments()).send,
  }),
  writeAction({
    name: "comments.edit",
    summary: "Change the text of the bot's comment",
    examples: ['bot comments edit -9007199254740993 <post> <comment> "Да, конечно"'],
    input: EDIT_INPUT,
    words: ["edit"],
    tool: "send",
    check: (input) => checkWritten(input),
    load: async () => (await comments()).edit,
  }),
  writeAction({
    name: "comments.delete",
    summary: "Delete a comment",
    examples: ["bot comments delete -9007199254740993 <post> <comment> --allow-dangerous"],
    input: { ...COMMENT_INPUT, ...ALLOW_DANGEROUS },
    words: ["delete"],
    tool: "delete",
    destructive: true,
    check: checkDeletion,
    load: async () => (await comments()).remove,
  }),
] as const;
