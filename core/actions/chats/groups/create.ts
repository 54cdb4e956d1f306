import { toMaxError } from "../../../errors.ts";
import type { InputOf } from "../../../input/fields.ts";
import { checkLength } from "../../../protocol/limits.ts";
import { createChat } from "../../../protocol/operations/chats.ts";
import type { ChatDetails } from "../../../view/values.ts";
import type { Write } from "../../action.ts";
import { type AccountContext, online } from "../../context.ts";
import { nextSendId } from "../../sending/send-id.ts";
import { bringing, findPeople, peopleText, storeChat } from "../group.ts";
import type { CREATE_INPUT } from "./declarations.ts";

export async function create(
  context: AccountContext,
  input: InputOf<typeof CREATE_INPUT>,
  write: Write,
): Promise<ChatDetails> {
  const link = online(context);
  const title = input.title.trim();
  checkLength("title", title, link.limits.titleLength);
  const kind = input.channel ? "channel" : "group";
  const people = (await findPeople(context, input.people ?? [])).filter(({ id }) => id !== link.selfId);
  const details = { title, people: peopleText(context, people) || "nobody yet" };
  const [chat] = await write(
    [{ summary: `Create a ${kind}`, ...bringing(context, people), details }],
    async (permit) => {
      const request = { cid: Number(nextSendId(context)), kind, title, personIds: people.map(({ id }) => id) } as const;
      const answer = await link.write(permit, createChat, request, context).catch((thrown) => {
        const error = toMaxError(thrown);
        const hint = `Look in \`max chats list\` first: repeating this could make a second ${kind}.`;
        throw error.code === "outcome_unknown" ? error.with({ hint }) : error;
      });
      return storeChat(context, answer.chat, answer, { title, lastEventTime: link.now() });
    },
  );
  return context.view.chatDetails(chat!);
}
