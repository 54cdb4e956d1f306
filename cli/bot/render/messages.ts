import type { COMMENT_ACTIONS } from "../../../bot/actions/comments/declarations.ts";
import type { MESSAGE_ACTIONS } from "../../../bot/actions/messages/declarations.ts";
import type { Renderers } from "../../command.ts";
import { renderers as downloads } from "../../render/downloads.ts";
import { renderers as reading } from "../../render/messages.ts";
import { renderers as sending, sent } from "../../render/sending.ts";
import { dim, green, line } from "../../terminal/line.ts";

export const renderers: Renderers<typeof MESSAGE_ACTIONS> = {
  ...reading,
  ...sending,
  ...downloads,
  "messages.send": sent("Sent"),
  "messages.forward": sent("Forwarded"),
  "callbacks.answer": ({ rewritten }, out) =>
    out.print(line`${green("Answered")}${rewritten && ", and its message rewritten"}`),
};

export const commentRenderers: Renderers<typeof COMMENT_ACTIONS> = {
  "comments.list": reading["messages.list"],
  "comments.show": reading["messages.show"],
  "comments.send": sent("Sent"),
  "comments.edit": ({ commentId }, out) => out.print(line`${green("Edited")} the comment  ${dim(commentId)}`),
  "comments.delete": ({ commentId }, out) => out.print(line`${green("Deleted")} the comment  ${dim(commentId)}`),
};
