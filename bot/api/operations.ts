/** Every operation of the Bot API. Flags, help, requests and the guard's view of a call are all made from this table. */
import type { Word } from "../../core/policy/step.ts";
import * as body from "./bodies.ts";
import { boolean, choice, id, integer, list, type ObjectShape, type Shape, text } from "./shapes.ts";

export interface Parameter {
  shape: Shape;
  help: string;
  required?: true;
}

/** How the chat that a write touches is found. */
export type Target =
  | "chat" // Its `chatId`.
  | "recipient" // Its `chat_id` or `user_id`.
  | "message" // By asking MAX for the message or post.
  | "callback" // From the stored update that brought the callback.
  | "unknown" // It cannot be: an upload may end up in any chat, and a webhook hears them all.
  | "none"; // It touches the bot alone.

export interface Operation {
  /** The method and the path, with path parameters in braces. */
  call: `${"GET" | "POST" | "PUT" | "PATCH" | "DELETE"} /${string}`;
  summary: string;
  parameters?: Record<string, Parameter>;
  body?: ObjectShape;
  /** Absent for a plain read. */
  write?: {
    word: Word;
    target: Target;
    /** Nobody sees it happen twice, so a lost answer is an ordinary network fault. */
    repeatable?: true;
    /** It counts towards MAX's limit for one chat. */
    paced?: true;
  };
}

const optional = (shape: Shape, help: string): Parameter => ({ shape, help });
const required = (shape: Shape, help: string): Parameter => ({ shape, help, required: true });

const mid = text({ min: 1, pattern: /^(mid\.)?[\w-]+$/ });
const chatId = required(id, "The chat");
const post = required(mid, "The channel post");
const count = (fallback: number) => optional(integer({ min: 1, max: 100 }), `How many, 1 to 100 (${fallback})`);
const timeBounds = {
  before: optional(integer({ min: 0 }), "The newer bound, in Unix milliseconds"),
  after: optional(integer({ min: 0 }), "The older bound, in Unix milliseconds"),
};
const disable_link_preview = optional(boolean, "Make no previews of links");
const groups = { word: "groups", target: "chat" } as const;

export const OPERATIONS = {
  getMyInfo: { call: "GET /me", summary: "Show the bot and its commands" },
  editMyCommands: {
    call: "PATCH /me/commands",
    summary: "Replace the bot's menu of commands",
    body: body.commands,
    write: { word: "profile", target: "none" },
  },
  getChat: { call: "GET /chats/{chatId}", summary: "Show a chat", parameters: { chatId } },
  editChat: {
    call: "PATCH /chats/{chatId}",
    summary: "Change a chat's title, description, icon or pinned message",
    parameters: { chatId },
    body: body.chatChanges,
    write: groups,
  },
  sendAction: {
    call: "POST /chats/{chatId}/actions",
    summary: "Show the bot as typing or uploading, or mark a chat read",
    parameters: { chatId },
    body: body.chatAction,
    write: { word: "send", target: "chat" },
  },
  getPinnedMessage: { call: "GET /chats/{chatId}/pin", summary: "Show the pinned message", parameters: { chatId } },
  pinMessage: {
    call: "PUT /chats/{chatId}/pin",
    summary: "Pin a message; members are notified unless notify is false",
    parameters: { chatId },
    body: body.pin,
    write: { word: "pin", target: "chat" },
  },
  unpinMessage: {
    call: "DELETE /chats/{chatId}/pin",
    summary: "Unpin the pinned message",
    parameters: { chatId },
    write: { word: "pin", target: "chat" },
  },
  getMembership: {
    call: "GET /chats/{chatId}/members/me",
    summary: "Show the bot's own rights in a chat",
    parameters: { chatId },
  },
  leaveChat: {
    call: "DELETE /chats/{chatId}/members/me",
    summary: "Leave a chat",
    parameters: { chatId },
    write: groups,
  },
  getAdmins: { call: "GET /chats/{chatId}/members/admins", summary: "List a chat's admins", parameters: { chatId } },
  postAdmins: {
    call: "POST /chats/{chatId}/members/admins",
    summary: "Appoint admins, replacing all the rights each had",
    parameters: { chatId },
    body: body.admins,
    write: groups,
  },
  deleteAdmins: {
    call: "DELETE /chats/{chatId}/members/admins/{userId}",
    summary: "Take an admin's rights away",
    parameters: { chatId, userId: required(id, "The admin") },
    write: groups,
  },
  getMembers: {
    call: "GET /chats/{chatId}/members",
    summary: "List a page of a chat's members",
    parameters: {
      chatId,
      user_ids: optional(list(id, { unique: true }), "Only these people"),
      marker: optional(id, "The marker of the previous page"),
      count: count(20),
    },
  },
  addMembers: {
    call: "POST /chats/{chatId}/members",
    summary: "Add people to a chat; MAX has announced the end of this operation",
    parameters: { chatId },
    body: body.newMembers,
    write: groups,
  },
  removeMember: {
    call: "DELETE /chats/{chatId}/members",
    summary: "Remove a member from a chat",
    parameters: {
      chatId,
      user_id: required(id, "The member"),
      block: optional(boolean, "Also ban them, in a chat that has a link"),
    },
    write: groups,
  },
  getSubscriptions: { call: "GET /subscriptions", summary: "List the webhooks" },
  subscribe: {
    call: "POST /subscriptions",
    summary: "Have MAX post every future event to an address",
    body: body.webhook,
    write: { word: "unnamed", target: "unknown" },
  },
  unsubscribe: {
    call: "DELETE /subscriptions",
    summary: "Remove a webhook",
    parameters: { url: required(text(), "Its address") },
    write: { word: "unnamed", target: "none" },
  },
  getUploadUrl: {
    call: "POST /uploads",
    summary: "Get an address that takes one file",
    parameters: { type: required(choice("image", "video", "audio", "file"), "The kind of file") },
    write: { word: "send", target: "unknown", repeatable: true },
  },
  getMessages: {
    call: "GET /messages",
    summary: "List a chat's messages, newest first, or fetch some by id",
    parameters: {
      chat_id: optional(id, "The chat"),
      message_ids: optional(list(mid), "The messages"),
      ...timeBounds,
      from: optional(integer(), "The older name of --before"),
      to: optional(integer(), "The older name of --after"),
      count: count(50),
    },
  },
  sendMessage: {
    call: "POST /messages",
    summary: "Send a message",
    parameters: { chat_id: optional(id, "The chat"), user_id: optional(id, "The person"), disable_link_preview },
    body: body.message,
    write: { word: "send", target: "recipient", paced: true },
  },
  editMessage: {
    call: "PUT /messages",
    summary: "Edit one of the bot's messages; attachments stay unless the body has a list of them",
    parameters: { message_id: required(mid, "The message") },
    body: body.message,
    write: { word: "edit", target: "message", paced: true },
  },
  deleteMessage: {
    call: "DELETE /messages",
    summary: "Delete a message for everyone",
    parameters: { message_id: required(mid, "The message") },
    write: { word: "delete", target: "message", paced: true },
  },
  getMessageById: {
    call: "GET /messages/{messageId}",
    summary: "Show a message",
    parameters: { messageId: required(mid, "The message") },
  },
  getComments: {
    call: "GET /messages/{messageId}/comments",
    summary: "List the comments on a post",
    parameters: {
      messageId: post,
      comment_ids: optional(list(mid), "Only these comments"),
      ...timeBounds,
      count: count(50),
    },
  },
  getCommentById: {
    call: "GET /messages/{messageId}/comments/{commentId}",
    summary: "Show a comment",
    parameters: { messageId: post, commentId: required(mid, "The comment") },
  },
  sendComment: {
    call: "POST /messages/{messageId}/comments",
    summary: "Comment on a post",
    parameters: { messageId: post, disable_link_preview },
    body: body.comment,
    write: { word: "send", target: "message", paced: true },
  },
  editComment: {
    call: "PUT /messages/{messageId}/comments",
    summary: "Edit a comment",
    parameters: { messageId: post, comment_id: required(mid, "The comment") },
    body: body.comment,
    write: { word: "edit", target: "message", paced: true },
  },
  deleteComment: {
    call: "DELETE /messages/{messageId}/comments",
    summary: "Delete a comment",
    parameters: { messageId: post, comment_id: required(mid, "The comment") },
    write: { word: "delete", target: "message", paced: true },
  },
  getVideoAttachmentDetails: {
    call: "GET /videos/{videoToken}",
    summary: "Show a video's size, length and addresses",
    parameters: { videoToken: required(text({ pattern: /^[\w+/=-]+$/ }), "The token of the attachment") },
  },
  answerOnCallback: {
    call: "POST /answers",
    summary: "Answer a pressed button with a notice, or by rewriting its message",
    parameters: { callback_id: required(text({ min: 1, pattern: /\S/ }), "The press"), disable_link_preview },
    body: body.callbackAnswer,
    write: { word: "send", target: "callback", paced: true },
  },
  getUpdates: {
    call: "GET /updates",
    summary: "Take the waiting events, which no other reader will then get",
    parameters: {
      limit: optional(integer({ min: 1, max: 1000 }), "How many, 1 to 1000 (100)"),
      timeout: optional(integer({ min: 0, max: 90 }), "Seconds to wait for an event, 0 to 90 (30)"),
      marker: optional(id, "The next event wanted; MAX forgets all earlier ones"),
      types: optional(list(text(), { unique: true }), "Only these kinds of event"),
    },
    write: { word: "read", target: "none", repeatable: true },
  },
} as const satisfies Record<string, Operation>;

export type OperationId = keyof typeof OPERATIONS;

export type WriteId = {
  [Id in OperationId]: typeof OPERATIONS[Id] extends { write: object } ? Id : never;
}[OperationId];

export type ReadId = Exclude<OperationId, WriteId>;

export function operation(id: OperationId): Operation {
  return OPERATIONS[id];
}
