import type { InputOf } from "../../input/fields.ts";
import type { AccountContext } from "../context.ts";
import { findChat } from "../find.ts";
import type { EXPORT_INPUT } from "./declarations.ts";
import { exportChats } from "./export-chats.ts";
import { heldChats } from "./status.ts";

export async function exportHistory(context: AccountContext, input: InputOf<typeof EXPORT_INPUT>) {
  const files = input.withFiles ? (await import("../attachments/account-files.ts")).accountFiles(context) : undefined;
  const chats = input.chat === undefined ? heldChats(context) : [await findChat(context, input.chat)];
  return await exportChats(context, input, chats, files);
}
