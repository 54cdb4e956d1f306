import { demand, refuse } from "../refusal.ts";
import { between, bool, id, int, list, matching, oneOf, optional, shape, str, unsigned } from "../wire/checks.ts";
import { isMember, lastEventTime, presentChat, presentPerson, presentProfile } from "../world/present.ts";
import type { World } from "../world/types.ts";
import { newestChats } from "./chats.ts";
import { operation } from "./operation.ts";

export const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

const init = operation({
  opcode: 6,
  phase: "new",
  request: {
    userAgent: shape({
      deviceType: oneOf("WEB"),
      pushDeviceType: oneOf("WEBPUSH"),
      locale: str,
      deviceLocale: str,
      osVersion: oneOf("Linux", "macOS", "Windows"),
      deviceName: str,
      headerUserAgent: matching(/^Mozilla\/5\.0 /),
      isPwa: bool,
      appVersion: matching(/^\d+\.\d+\.\d+$/),
      screen: matching(/^\d+x\d+ \d+(\.\d+)?x$/),
      timezone: str,
    }),
    deviceId: matching(UUID),
  },
  answer({ userAgent: { headerUserAgent }, deviceId }, { session, userAgents }) {
    demand((session.userAgent ?? headerUserAgent) === headerUserAgent, "User-Agent differs from headerUserAgent");
    Object.assign(session, { phase: "greeted", deviceId });
    userAgents.add(headerUserAgent);
    return { location: "RU", "reg-country-code": ["RU"], "phone-auth-enabled": false };
  },
});

function configOf(world: World, knownHash?: string): object {
  const muted = Object.values(world.chats).filter((chat) => chat.mutedUntil !== undefined);
  const chats = Object.fromEntries(muted.map((chat) => [chat.id, { dontDisturbUntil: chat.mutedUntil }]));
  const content = JSON.stringify([world.limits, chats]);
  const hash = [...content].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) >>> 0, 0).toString(16);
  return hash === knownHash ? { hash } : { hash, server: world.limits, user: {}, chats };
}

const login = operation({
  opcode: 19,
  phase: "greeted",
  request: {
    token: str,
    chatsCount: between(0, 100),
    lastLogin: optional(unsigned),
    interactive: bool,
    chatsSync: unsigned,
    contactsSync: unsigned,
    presenceSync: int,
    draftsSync: unsigned,
    configHash: optional(str),
  },
  answer({ token, chatsCount, chatsSync, contactsSync, configHash }, context) {
    const { world, readings, session } = context;
    if (!world.tokens.includes(token)) refuse("login.token", { message: "FAIL_LOGIN_TOKEN" });
    session.phase = "online";
    const { chats, more } = newestChats(
      world,
      chatsCount,
      (chat) => isMember(world, chat) && (lastEventTime(chat) > chatsSync || (chat.modified ?? -1) >= chatsSync),
    );
    const omitted = chatsSync > 0 && readings.deltaOmitsParticipants ? { participants: undefined } : {};
    const contacts = Object.values(world.people)
      .filter((person) => person.inContacts && (person.updateTime ?? 0) >= contactsSync);
    return {
      profile: presentProfile(world),
      chats: chats.map((chat) => ({ ...presentChat(context, chat), ...omitted })),
      chatMarker: more ? chats.map(lastEventTime).at(-1) ?? Date.now() : 0,
      contacts: contacts.map(presentPerson),
      messages: {},
      presence: {},
      time: Date.now(),
      config: configOf(world, configHash),
      token: world.tokens.at(-1),
    };
  },
});

const telemetry = operation({
  opcode: 5,
  request: {
    events: list(shape({
      type: oneOf("NAV"),
      userId: id,
      time: unsigned,
      sessionId: unsigned,
      event: oneOf("GO"),
      params: shape({ action_id: int, screen_to: int, prev_time: unsigned, source_id: id }),
    })),
  },
  answer({ events }, { world }) {
    demand(events.every(({ userId }) => userId === world.me), "userId must be the account's own");
  },
});

export const sessionOperations = [
  init,
  login,
  telemetry,
  operation({ opcode: 1, request: { interactive: bool }, answer() {} }),
  operation({
    opcode: 302,
    request: { bannersSync: unsigned },
    answer: () => ({ banners: [], updateTime: Date.now(), showTime: 0 }),
  }),
  operation({
    opcode: 163,
    request: { callHistorySync: unsigned },
    answer: () => ({ callHistoryItems: [], callHistorySync: Date.now(), reset: false }),
  }),
  operation({
    opcode: 27,
    request: { type: oneOf("STICKER", "FAVORITE_STICKER", "REACTION", "ANIMOJI_SET"), sync: unsigned },
    answer: () => ({ sync: Date.now(), sections: [] }),
  }),
];
