import type { WATCH_ACTIONS } from "../../../bot/actions/watch/declarations.ts";
import type { BotEvent } from "../../../bot/actions/watch/watch.ts";
import type { Renderers } from "../../command.ts";
import { messageLines } from "../../render/message.ts";
import { timeText } from "../../terminal/format.ts";
import { block, bold, cyan, dim, join, type Line, line, truncate, widthOf, yellow } from "../../terminal/line.ts";

const HAPPENINGS = new Map(Object.entries({
  message_callback: "pressed a button",
  message_created: "A message came that MAX does not show to bots, such as a voice note",
  message_removed: "A message was deleted",
  comment_removed: "A comment was deleted",
  bot_started: "started the bot",
  bot_stopped: "stopped the bot",
  bot_added: "added the bot",
  bot_removed: "removed the bot",
  bot_admin_permissions_changed: "The bot's rights changed",
  user_added: "joined",
  user_removed: "left or was removed",
  chat_title_changed: "changed the title",
  dialog_cleared: "cleared the dialog",
  dialog_removed: "deleted the dialog",
  dialog_muted: "muted the bot",
  dialog_unmuted: "unmuted the bot",
}));

function eventLines(event: BotEvent, width: number): Line[] {
  const { type, time, chat, person, message, messageId, postId, callbackId, payload } = event;
  const facts = Object.entries({ payload, callback: callbackId, message: messageId, post: postId })
    .flatMap(([label, value]) => value === undefined ? [] : block([line`${dim(label)} ${value}`], dim("│ "), width));
  if (message && callbackId === undefined) return [...messageLines({ ...message, chat }, width), ...facts];
  const where = chat !== undefined && chat !== person?.name && line`${dim("in")} ${bold(chat)}`;
  const what = join([yellow("•"), bold(cyan(person?.name)), HAPPENINGS.get(type) ?? type, where]);
  const when = dim(timeText(time));
  return [line`${truncate(what, width - widthOf(when) - 2)}  ${when}`, ...facts];
}

export const renderers: Renderers<typeof WATCH_ACTIONS> = {
  watch: (event, out) => out.print(eventLines(event, out.width)),
};
