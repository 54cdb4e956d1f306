import { type Call, chatOf, chatWithRight, decline, DONE, hasRight, invalid, messageOf, refuse } from "./call.ts";
import type { Route } from "./call.ts";
import { ANY, COUNT, fields, FLAG, INTEGER, isNewComment, isNewMessage, string } from "./checks.ts";
import { applyFormat } from "./markup.ts";
import { addMessage, type Chat, type Draft, type Json, type Message } from "./state.ts";
import { attachAll } from "./uploads.ts";

const PAGE = { before: /^\d+$/, after: /^\d+$/, count: COUNT };

function textOf({ text, format }: Json): Draft {
  if (typeof text !== "string") return {};
  // In UTF-16 units, which is the stricter of the ways that MAX may count.
  if (text.length > 4000) invalid("text: size must be up to 4000");
  return applyFormat(text, format);
}

function draftOf(call: Call, chat: Chat, body: Json): Draft {
  const draft = textOf(body);
  if ((body.attachments as Json[] | undefined)?.length) draft.attachments = attachAll(call, body.attachments as Json[]);
  if (body.link) {
    const { type, mid } = body.link as { type: string; mid: string };
    const { sender, recipient, body: message } = messageOf(call, mid);
    if (type === "reply" && recipient.chat_id !== chat.chat_id) invalid("A reply stays in its chat");
    draft.link = { type, sender, chat_id: recipient.chat_id, message: structuredClone(message) };
  }
  if (!draft.text && !draft.attachments && draft.link?.type !== "forward") invalid("The message is empty");
  return draft;
}

function destination(call: Call): Chat {
  const { chat_id, user_id } = call.args;
  if ((chat_id === undefined) === (user_id === undefined)) invalid("Give either chat_id or user_id");
  const isDialog = ({ type, members }: Chat) => type === "dialog" && members[1]?.user_id === user_id;
  const chat = user_id === undefined ? chatOf(call, chat_id) : call.state.chats.find(isDialog);
  if (!chat) refuse(404, "dialog.not.found", `No dialog with ${user_id}`);
  if (chat.status === "suspended") refuse(403, "chat.denied", `Key: error.dialog.suspended, args: [${chat.chat_id},].`);
  if (chat.type === "channel" && call.body.notify === false) invalid("A channel post always notifies");
  return chat.type === "channel" ? chatWithRight(call, chat_id, "write") : chat;
}

function page({ args, readings }: Call, messages: Message[]): Json {
  const modern = readings.bounds === "from-to" ? {} : args;
  const legacy = readings.bounds === "before-after" ? {} : args;
  const edge = readings.inclusiveBounds ? 1 : 0;
  const newer = Number(modern.before ?? legacy.from ?? Infinity) + edge;
  const older = Number(modern.after ?? legacy.to ?? -Infinity) - edge;
  const found = messages.filter(({ timestamp }) => timestamp < newer && timestamp > older);
  return { messages: found.sort((a, b) => a.timestamp - b.timestamp).reverse().slice(0, Number(args.count ?? 50)) };
}

const among = (ids: string | undefined) => ({ body }: Message) => ids?.split(",").includes(body.mid) ?? true;

function edit(call: Call, message: Message, body: Json): Json {
  if (message.sender && message.sender.user_id !== call.state.bot.user_id) decline("Only own messages can be edited");
  const attachments = body.attachments ? attachAll(call, body.attachments as Json[]) : message.body.attachments;
  if (typeof body.text === "string") Object.assign(message.body, { markup: undefined }, textOf(body));
  message.body.attachments = attachments?.length ? attachments : undefined;
  return DONE;
}

function remove(call: Call, message: Message): Json {
  const chat = chatOf(call, message.recipient.chat_id);
  if (message.sender?.user_id !== call.state.bot.user_id && !hasRight(call, chat, "delete")) decline("Access denied");
  call.state.messages.splice(call.state.messages.indexOf(message), 1);
  if (chat.pinned === message.body.mid) chat.pinned = undefined;
  return DONE;
}

function postOf(call: Call): Message {
  const post = messageOf(call, call.args.messageId);
  return post.recipient.chat_type === "channel" ? post : invalid("Only channel posts have comments");
}

function commentOf(call: Call, mid: string | undefined, checked = call.readings.checksCommentPost): Message {
  const comment = messageOf(call, mid);
  const elsewhere = comment.recipient.post_id !== postOf(call).body.mid;
  return checked && elsewhere ? refuse(404, "not.found", "No such comment on this post") : comment;
}

export const messageRoutes: Route[] = [{
  id: "getMessages",
  call: "GET /messages",
  query: { chat_id: INTEGER, message_ids: ANY, from: INTEGER, to: INTEGER, ...PAGE },
  answer(call) {
    const { chat_id, message_ids } = call.args;
    if ((chat_id === undefined) === (message_ids === undefined)) invalid("Give either chat_id or message_ids");
    if (message_ids !== undefined) return page(call, call.state.messages.filter(among(message_ids)));
    chatWithRight(call, chat_id, "read_all_messages");
    return page(
      call,
      call.state.messages.filter(({ recipient }) => recipient.chat_id === chat_id && !recipient.post_id),
    );
  },
}, {
  id: "sendMessage",
  call: "POST /messages",
  query: { chat_id: INTEGER, user_id: INTEGER, disable_link_preview: FLAG },
  body: isNewMessage,
  answer(call) {
    const chat = destination(call);
    return { message: addMessage(call.state, chat, call.state.bot, draftOf(call, chat, call.body)) };
  },
}, {
  id: "editMessage",
  call: "PUT /messages",
  query: { "message_id!": ANY },
  body: isNewMessage,
  answer: (call) => edit(call, messageOf(call, call.args.message_id), call.body),
}, {
  id: "deleteMessage",
  call: "DELETE /messages",
  query: { "message_id!": ANY },
  answer: (call) => remove(call, messageOf(call, call.args.message_id)),
}, {
  id: "getMessageById",
  call: "GET /messages/{messageId}",
  answer: (call) => messageOf(call, call.args.messageId),
}, {
  id: "answerOnCallback",
  call: "POST /answers",
  query: { "callback_id!": ANY, disable_link_preview: FLAG },
  body: fields({ message: isNewMessage, notification: string() }),
  answer(call) {
    const mid = call.state.callbacks[call.args.callback_id!] ?? decline("Unknown callback");
    if (call.body.message) return edit(call, messageOf(call, mid), call.body.message as Json);
    return call.body.notification ? DONE : invalid("Give a message or a notification");
  },
}, {
  id: "getComments",
  call: "GET /messages/{messageId}/comments",
  query: { comment_ids: ANY, ...PAGE },
  answer(call) {
    const { mid } = postOf(call).body;
    const comments = call.state.messages.filter(({ recipient }) => recipient.post_id === mid);
    return page(
      { ...call, readings: { ...call.readings, bounds: "both" } },
      comments.filter(among(call.args.comment_ids)),
    );
  },
}, {
  id: "getCommentById",
  call: "GET /messages/{messageId}/comments/{commentId}",
  answer: (call) => commentOf(call, call.args.commentId, true),
}, {
  id: "sendComment",
  call: "POST /messages/{messageId}/comments",
  query: { disable_link_preview: FLAG },
  body: isNewComment,
  answer(call) {
    const post = postOf(call);
    const chat = chatOf(call, post.recipient.chat_id);
    const draft = { ...draftOf(call, chat, call.body), postId: post.body.mid };
    return { message: addMessage(call.state, chat, call.state.bot, draft) };
  },
}, {
  id: "editComment",
  call: "PUT /messages/{messageId}/comments",
  query: { "comment_id!": ANY },
  body: isNewComment,
  answer: (call) => edit(call, commentOf(call, call.args.comment_id), call.body),
}, {
  id: "deleteComment",
  call: "DELETE /messages/{messageId}/comments",
  query: { "comment_id!": ANY },
  answer: (call) => remove(call, commentOf(call, call.args.comment_id)),
}];
