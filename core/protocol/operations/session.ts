/** Opening a connection and logging in. `Connection` sends these itself. */
import type { MessageRecord, PersonRecord } from "../../model.ts";
import { DEFAULT_LIMITS, type Limits, readConfig } from "../limits.ts";
import { nothing, reading } from "../operation.ts";
import { type ChatEntry, readChat, readWholeChat } from "../records/chat.ts";
import { readMessage } from "../records/message.ts";
import { readPerson, readProfile } from "../records/person.ts";
import { asFields, asString, asTime, optionalList } from "../values.ts";
import { describeBrowser } from "../web-client.ts";
import { oldestEventTime } from "./chats.ts";

export const sessionInit = reading({
  opcode: 6,
  summary: "Describe the client; the first request on a connection",
  confidence: "measured",
  source: "max-cli",
  request: ({ deviceId, appVersion }: { deviceId: string; appVersion: string }) => ({
    userAgent: describeBrowser(appVersion),
    deviceId,
  }),
  answer: (answer) => ({ outdated: answer["app-update-type"] === 1 }),
});

/** What a later login needs to ask only for what has changed. It is plain JSON. */
export interface Resume {
  /** The server's time at the last login. */
  time: number;
  /** The newest `lastEventTime` held. */
  chatsSync: number;
  configHash?: string;
  limits: Limits;
}

export interface Login {
  self: PersonRecord;
  /** At most `LOGIN_CHATS` of the newest; with `resume`, of the newest that changed. */
  chats: ChatEntry[];
  /** Where `listChats` goes on; 0 when nothing is left. */
  chatMarker: number;
  people: PersonRecord[];
  messages: MessageRecord[];
  /** `mutedUntil` by chat id. */
  mutes: Record<string, number>;
  limits: Limits;
  /** Present only when MAX has replaced the token. */
  token?: string;
  resume: Resume;
}

export const LOGIN_CHATS = 15;

export const login = reading({
  opcode: 19,
  summary: "Log in with a token",
  confidence: "measured",
  source: "max-cli",
  request: ({ token, resume }: { token: string; resume?: Resume }) => ({
    token,
    chatsCount: LOGIN_CHATS,
    lastLogin: resume?.time,
    interactive: false,
    chatsSync: resume?.chatsSync ?? 0,
    contactsSync: resume?.time ?? 0,
    presenceSync: -1,
    draftsSync: 0,
    configHash: resume?.configHash,
  }),
  answer(answer, { token, resume }): Login {
    const self = readProfile(answer.profile);
    const chats = optionalList(answer.chats, "`chats`").map((chat) =>
      (resume ? readChat : readWholeChat)(chat, self.id)
    );
    const config = readConfig(answer.config);
    const limits = { ...DEFAULT_LIMITS, ...resume?.limits, ...config.limits };
    const time = asTime(answer.time) ?? Date.now();
    const chatsSync = chats.reduce((newest, { chat }) => Math.max(newest, chat.lastEventTime ?? 0), 0);
    const issued = asString(answer.token);
    return {
      self,
      chats,
      chatMarker: asTime(answer.chatMarker) ?? oldestEventTime(chats) ?? time,
      people: optionalList(answer.contacts, "`contacts`").map(readPerson),
      messages: Object.entries(asFields(answer.messages) ?? {}).flatMap(([chatId, messages]) =>
        optionalList(messages, "`messages`").map((message) => readMessage(message, chatId))
      ),
      mutes: config.mutes,
      limits,
      token: issued && issued !== token ? issued : undefined,
      resume: {
        time,
        chatsSync: Math.max(chatsSync, resume?.chatsSync ?? 0),
        configHash: config.hash ?? resume?.configHash,
        limits,
      },
    };
  },
});

export const ping = reading({
  opcode: 1,
  summary: "Keep the connection alive, every 30 seconds",
  confidence: "measured",
  source: "max-cli",
  request: (_: void) => ({ interactive: false }),
  answer: nothing,
});
