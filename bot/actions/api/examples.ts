import type { OperationId } from "../../api/operations.ts";

const CHAT = "--chat-id -70801000000101";
const POST = "--message-id <post>";

/** The flags that help shows for each operation. The ids are the demo's. */
export const EXAMPLES: Record<OperationId, string> = {
  getMyInfo: "",
  editMyCommands: `--body '{"commands":[{"name":"menu","description":"Меню"}]}'`,
  getChat: CHAT,
  editChat: `${CHAT} --body '{"title":"Смена"}'`,
  sendAction: `${CHAT} --body '{"action":"typing_on"}'`,
  getPinnedMessage: CHAT,
  pinMessage: `${CHAT} --body '{"message_id":"<message>","notify":false}'`,
  unpinMessage: CHAT,
  getMembership: CHAT,
  leaveChat: CHAT,
  getAdmins: CHAT,
  postAdmins: `${CHAT} --body '{"admins":[{"user_id":58730422,"permissions":["read_all_messages"]}]}'`,
  deleteAdmins: `${CHAT} --user-id 58730422`,
  getMembers: `${CHAT} --count 100`,
  addMembers: `${CHAT} --body '{"user_ids":[41200311]}'`,
  removeMember: `${CHAT} --user-id 58730422`,
  getSubscriptions: "",
  subscribe: `--body '{"url":"https://example.com/max"}'`,
  unsubscribe: "--url https://example.com/max",
  getUploadUrl: "--type file",
  getMessages: `${CHAT} --count 10`,
  sendMessage: `${CHAT} --body '{"text":"Хлеб готов"}'`,
  editMessage: `--message-id <own-message> --body '{"text":"Хлеб будет к девяти"}'`,
  deleteMessage: "--message-id <message> --allow-dangerous",
  getMessageById: "--message-id <message>",
  getComments: POST,
  getCommentById: `${POST} --comment-id <comment>`,
  sendComment: `${POST} --body '{"text":"Да, можно"}'`,
  editComment: `${POST} --comment-id <comment> --body '{"text":"Да, конечно"}'`,
  deleteComment: `${POST} --comment-id <comment> --allow-dangerous`,
  getVideoAttachmentDetails: "--video-token <video>",
  answerOnCallback: `--callback-id <callback> --body '{"notification":"Принято"}'`,
  getUpdates: "--timeout 0",
};
