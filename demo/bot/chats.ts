import { type Call, chatOf, chatWithRight, decline, DONE, messageOf, refuse, type Route } from "./call.ts";
import { array, COUNT, fields, FLAG, INTEGER, isFlag, isInteger, isPhoto, oneOf, string } from "./checks.ts";
import { ALL_RIGHTS, type Chat, type Json, type Member, userOf } from "./state.ts";

const readable = (call: Call) => chatWithRight(call, call.args.chatId, "read_all_messages");

function managed(call: Call, right: string): Chat {
  const chat = chatWithRight(call, call.args.chatId, right);
  return chat.type === "dialog" ? decline("Not available in a dialog") : chat;
}

function memberOf(chat: Chat, id: unknown): Member {
  return chat.members.find(({ user_id }) => user_id === String(id)) ?? decline(`User ${id} is not a member`);
}

function showChat(call: Call, chat: Chat): Json {
  const { members, banned: _, pinned, ...shown } = chat;
  const last = call.state.messages.findLast(({ recipient }) => recipient.chat_id === chat.chat_id);
  return {
    ...shown,
    last_event_time: last?.timestamp ?? members[0]!.join_time,
    participants_count: members.length,
    is_public: chat.type === "channel",
    dialog_with_user: chat.type === "dialog" ? userOf(call.state, members[1]!.user_id) : undefined,
    pinned_message: pinned && messageOf(call, pinned),
  };
}

function showMember({ state }: Call, chat: Chat, member: Member): Json {
  return {
    ...userOf(state, member.user_id),
    ...member,
    last_access_time: member.join_time,
    is_owner: member.user_id === chat.owner_id,
    is_admin: member.permissions !== undefined,
  };
}

function pin(call: Call, mid: unknown): Json {
  const chat = managed(call, "pin_message");
  const { recipient, body } = messageOf(call, mid);
  chat.pinned = recipient.chat_id === chat.chat_id ? body.mid : decline("The message is in another chat");
  return DONE;
}

export const chatRoutes: Route[] = [{
  id: "getChat",
  call: "GET /chats/{chatId}",
  answer: (call) => showChat(call, chatOf(call, call.args.chatId)),
}, {
  id: "editChat",
  call: "PATCH /chats/{chatId}",
  body: fields({ icon: isPhoto, title: string(1, 200), description: string(0, 16_000), pin: string(), notify: isFlag }),
  answer(call) {
    const chat = managed(call, "change_chat_info");
    const { title = chat.title, description = chat.description } = call.body;
    if (call.body.pin) pin(call, call.body.pin);
    return showChat(call, Object.assign(chat, { title, description }));
  },
}, {
  id: "sendAction",
  call: "POST /chats/{chatId}/actions",
  body: fields({
    "action!": oneOf("typing_on", "sending_photo", "sending_video", "sending_audio", "sending_file", "mark_seen"),
  }),
  answer: (call) => chatOf(call, call.args.chatId) && DONE,
}, {
  id: "getPinnedMessage",
  call: "GET /chats/{chatId}/pin",
  answer: (call) => ({ message: showChat(call, readable(call)).pinned_message ?? null }),
}, {
  id: "pinMessage",
  call: "PUT /chats/{chatId}/pin",
  body: fields({ "message_id!": string(), notify: isFlag }),
  answer: (call) => pin(call, call.body.message_id),
}, {
  id: "unpinMessage",
  call: "DELETE /chats/{chatId}/pin",
  answer(call) {
    managed(call, "pin_message").pinned = undefined;
    return DONE;
  },
}, {
  id: "getMembership",
  call: "GET /chats/{chatId}/members/me",
  answer(call) {
    const chat = chatOf(call, call.args.chatId);
    return showMember(call, chat, memberOf(chat, call.state.bot.user_id));
  },
}, {
  id: "leaveChat",
  call: "DELETE /chats/{chatId}/members/me",
  answer(call) {
    const chat = chatOf(call, call.args.chatId);
    chat.status = chat.type === "dialog" ? decline("Not available in a dialog") : "left";
    return DONE;
  },
}, {
  id: "getAdmins",
  call: "GET /chats/{chatId}/members/admins",
  answer(call) {
    const chat = readable(call);
    return {
      members: chat.members.filter((member) => member.permissions).map((admin) => showMember(call, chat, admin)),
    };
  },
}, {
  id: "postAdmins",
  call: "POST /chats/{chatId}/members/admins",
  body: fields({
    "admins!": array(fields({ "user_id!": isInteger, "permissions!": array(oneOf(...ALL_RIGHTS)), alias: string() })),
  }),
  answer(call) {
    const chat = managed(call, "add_admins");
    for (const { user_id, permissions, alias } of call.body.admins as Json[]) {
      Object.assign(memberOf(chat, user_id), { permissions, alias });
    }
    return DONE;
  },
}, {
  id: "deleteAdmins",
  call: "DELETE /chats/{chatId}/members/admins/{userId}",
  answer(call) {
    memberOf(managed(call, "add_admins"), call.args.userId).permissions = undefined;
    return DONE;
  },
}, {
  id: "getMembers",
  call: "GET /chats/{chatId}/members",
  query: { user_ids: /^\d+(,\d+)*$/, marker: INTEGER, count: COUNT },
  answer(call) {
    const chat = readable(call);
    const { user_ids, marker = 0, count = 20 } = call.args;
    const members = chat.members.filter(({ user_id }) => user_ids?.split(",").includes(user_id) ?? true);
    const end = Number(marker) + Number(count);
    return {
      members: members.slice(Number(marker), end).map((member) => showMember(call, chat, member)),
      marker: end < members.length ? end : undefined,
    };
  },
}, {
  id: "addMembers",
  call: "POST /chats/{chatId}/members",
  body: fields({ "user_ids!": array(isInteger, 100) }),
  answer(call) {
    if (!call.readings.addsMembers) refuse(404, "method.not.found", "This method was removed");
    const chat = managed(call, "add_remove_members");
    const ids = (call.body.user_ids as bigint[]).map(String);
    const unknown = ids.filter((id) => !userOf(call.state, id));
    const joining = ids.filter((id) => !unknown.includes(id) && !chat.members.some(({ user_id }) => user_id === id));
    chat.members.push(...joining.map((user_id) => ({ user_id, join_time: Date.now() })));
    if (unknown.length === 0) return DONE;
    const failed_user_details = [{ error_code: "add.participant.not.found", user_ids: unknown }];
    return { success: false, failed_user_ids: unknown, failed_user_details };
  },
}, {
  id: "removeMember",
  call: "DELETE /chats/{chatId}/members",
  query: { "user_id!": INTEGER, block: FLAG },
  answer(call) {
    const chat = managed(call, "add_remove_members");
    const member = memberOf(chat, call.args.user_id);
    if (member.user_id === chat.owner_id) decline("The owner cannot be removed");
    chat.members.splice(chat.members.indexOf(member), 1);
    if (call.args.block === "true" && chat.link) chat.banned.push(member.user_id);
    return DONE;
  },
}];
