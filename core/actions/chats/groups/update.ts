import { badInput } from "../../../errors.ts";
import { type InputOf, kebabCase } from "../../../input/fields.ts";
import type { ChatRecord } from "../../../model.ts";
import type { Permit } from "../../../policy/permit.ts";
import type { StepPreview } from "../../../policy/step.ts";
import { checkLength } from "../../../protocol/limits.ts";
import { setChatOptions, setChatPhoto, updateChat } from "../../../protocol/operations/chats.ts";
import type { ChatEntry } from "../../../protocol/records/chat.ts";
import type { ChatDetails } from "../../../view/values.ts";
import { givenTexts, planPhoto } from "../../account/profile-fields.ts";
import type { Write } from "../../action.ts";
import { type AccountContext, online } from "../../context.ts";
import { inChat } from "../../preview.ts";
import { findGroup, storeChat } from "../group.ts";
import { CHAT_SWITCHES, type UPDATE_INPUT } from "./declarations.ts";

type Input = InputOf<typeof UPDATE_INPUT>;

/** MAX takes one kind of change a request, so each kind is a step. */
interface Change extends StepPreview {
  asked?: Partial<ChatRecord>;
  send(permit: Permit): Promise<ChatEntry | undefined>;
}

function textChange(context: AccountContext, chatId: string, input: Input): Change[] {
  const link = online(context);
  const asked = { title: input.title?.trim(), description: input.description };
  if (asked.title === undefined && asked.description === undefined) return [];
  checkLength("title", asked.title, link.limits.titleLength);
  checkLength("description", asked.description, link.limits.descriptionLength);
  const send = (permit: Permit) => link.write(permit, updateChat, { chatId, ...asked }, context);
  return [{ summary: "Change a chat's title or description", details: givenTexts(asked), asked, send }];
}

async function photoChange(context: AccountContext, chatId: string, { photo }: Input): Promise<Change[]> {
  if (!photo) return [];
  const { attachments, upload } = await planPhoto(context, photo, { profile: false });
  const send = async (permit: Permit) =>
    online(context).write(permit, setChatPhoto, { chatId, photoToken: await upload(permit) }, context);
  return [{ summary: "Change a chat's picture", attachments, send }];
}

function switchChange(context: AccountContext, chat: ChatRecord, input: Input): Change[] {
  const given = (Object.keys(CHAT_SWITCHES) as (keyof typeof CHAT_SWITCHES)[]).filter((name) =>
    input[name] !== undefined
  );
  if (given.length === 0) return [];
  if (given.includes("joinRequests") && chat.kind !== "channel") {
    throw badInput(
      "Only a channel can take requests to join.",
      "To close a group, use --only-admins-add and reset its link.",
    );
  }
  const options = Object.fromEntries(given.map((name) => [CHAT_SWITCHES[name], input[name]!]));
  return [{
    summary: "Change a chat's switches",
    details: Object.fromEntries(given.map((name) => [kebabCase(name), input[name] ? "on" : "off"])),
    asked: { options: { ...chat.options, ...options } },
    send: (permit) => online(context).write(permit, setChatOptions, { chatId: chat.id, options }, context),
  }];
}

export async function update(context: AccountContext, input: Input, write: Write): Promise<ChatDetails> {
  const chat = await findGroup(context, input.chat);
  const changes = [
    ...textChange(context, chat.id, input),
    ...await photoChange(context, chat.id, input),
    ...switchChange(context, chat, input),
  ];
  const states = await write(
    changes.map((change) => ({ ...inChat(context.view, chat), slots: 0, ...change })),
    async (permit, { send, asked }) => storeChat(context, chat, await send(permit), asked),
  );
  return context.view.chatDetails(states.at(-1)!);
}
