import type { OperationId } from "../../bot/api/operations.ts";
import type { Call } from "../../bot/api/request.ts";
import { type BotStandIn, CHATS, PEOPLE } from "../../demo/bot/mod.ts";

/** A call of each operation that succeeds on this stand-in, when they are made in this order. */
export function exampleCalls(max: BotStandIn): Call[] {
  const mid = (words: string) => max.state.messages.find(({ body }) => body.text?.includes(words))!.body.mid;
  const [chatId, messageId, own] = [CHATS.staff, mid("бородинский"), mid("К какому времени")];
  const comment_id = max.receive(CHATS.channel, PEOPLE.bot, { text: "Можно", postId: messageId }).body.mid;
  max.state.uploads["video-0"] = { type: "video", name: "печь.mp4", size: 1, notReady: 0 };
  const buttons = [
    [{ type: "callback", text: "Да", payload: "yes" }, { type: "link", text: "Меню", url: "https://example.test" }],
    [{ type: "open_app", text: "Заказ", web_app: "koritsa_bot", contact_id: PEOPLE.bot }],
  ];
  const attachments = [
    { type: "video", payload: { token: "video-0" } },
    { type: "location", latitude: 55.75, longitude: 37 },
    { type: "inline_keyboard", payload: { buttons } },
  ];
  const url = "https://hooks.example.test/max";
  const calls: Record<OperationId, Omit<Call, "id">> = {
    getMyInfo: {},
    editMyCommands: { body: { commands: [{ name: "help", description: "Помощь" }] } },
    getChat: { parameters: { chatId: CHATS.marina } },
    editChat: { parameters: { chatId }, body: { title: "Смена" } },
    sendAction: { parameters: { chatId }, body: { action: "typing_on" } },
    pinMessage: { parameters: { chatId }, body: { message_id: mid("Муку"), notify: false } },
    getPinnedMessage: { parameters: { chatId } },
    unpinMessage: { parameters: { chatId } },
    getMembership: { parameters: { chatId } },
    postAdmins: { parameters: { chatId }, body: { admins: [{ user_id: PEOPLE.oleg, permissions: ["pin_message"] }] } },
    getAdmins: { parameters: { chatId } },
    deleteAdmins: { parameters: { chatId, userId: PEOPLE.oleg } },
    getMembers: { parameters: { chatId, user_ids: [PEOPLE.oleg, PEOPLE.dina], count: 1 } },
    addMembers: { parameters: { chatId }, body: { user_ids: [PEOPLE.marina] } },
    removeMember: { parameters: { chatId, user_id: PEOPLE.oleg, block: true } },
    getUpdates: { parameters: { timeout: 0, limit: 100 } },
    subscribe: { body: { url, secret: "s3cret_value", update_types: ["message_created"] } },
    getSubscriptions: {},
    unsubscribe: { parameters: { url } },
    getUploadUrl: { parameters: { type: "video" } },
    sendMessage: {
      parameters: { chat_id: chatId, disable_link_preview: true },
      body: { text: "**Хлеб** [готов](https://example.test)", format: "markdown", attachments },
    },
    getMessages: { parameters: { chat_id: chatId, count: 10 } },
    editMessage: { parameters: { message_id: own }, body: { text: "Когда заберёте?" } },
    getMessageById: { parameters: { messageId: own } },
    answerOnCallback: {
      parameters: { callback_id: Object.keys(max.state.callbacks)[0] },
      body: { notification: "Ок" },
    },
    deleteMessage: { parameters: { message_id: mid("накладную") } },
    getComments: { parameters: { messageId } },
    getCommentById: { parameters: { messageId, commentId: comment_id } },
    sendComment: { parameters: { messageId }, body: { text: "Да", link: { type: "reply", mid: mid("половинку") } } },
    editComment: { parameters: { messageId, comment_id }, body: { text: "Конечно" } },
    deleteComment: { parameters: { messageId, comment_id } },
    getVideoAttachmentDetails: { parameters: { videoToken: "video-0" } },
    leaveChat: { parameters: { chatId } },
  };
  return Object.entries(calls).map(([id, call]) => ({ id: id as OperationId, ...call }));
}
