import type { InputOf } from "../../input/fields.ts";
import type { AccountContext } from "../context.ts";
import { findChat } from "../find.ts";
import type { EXPORT_INPUT } from "./declarations.ts";
import { exportChats } from "./export-chats.ts";

export async function exportHistory(context: AccountContext, input: InputOf<typeof EXPORT_INPUT>) {
  const files = input.withFiles ? (await import("../attachments/account-files.ts")).accountFiles(context) : undefined;
  const { view } = context;
  const chats = input.chat === undefined
    ? [...view.findChats("", ({ left }) => !left), ...view.absentChats()]
    : [await findChat(context, input.chat)];
  return await exportChats(context, input, chats, files);
}
