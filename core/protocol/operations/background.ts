/** What a browser tab sends after its login. Only `max serve` sends these, and it keeps nothing but the markers. */
import { nothing, reading } from "../operation.ts";
import { wrappedId } from "../pack.ts";
import { asNumber } from "../values.ts";

const CAPTURED = { confidence: "measured", source: "max-cli" } as const;

export const syncFolders = reading({
  opcode: 272,
  summary: "After login: changed folders",
  ...CAPTURED,
  request: (folderSync: number) => ({ folderSync }),
  answer: (answer, before) => asNumber(answer.folderSync) ?? before,
});

export const syncBanners = reading({
  opcode: 302,
  summary: "After login: banners",
  ...CAPTURED,
  request: (bannersSync: number) => ({ bannersSync }),
  answer: (): number => 0,
});

export const syncCalls = reading({
  opcode: 163,
  summary: "After login: call history",
  ...CAPTURED,
  request: (callHistorySync: number) => ({ callHistorySync }),
  answer: (answer, before) => asNumber(answer.callHistorySync) ?? before,
});

export const ASSET_TYPES = ["STICKER", "FAVORITE_STICKER", "REACTION", "ANIMOJI_SET"] as const;

export const syncAssets = reading({
  opcode: 27,
  summary: "After login: sticker and reaction sets",
  ...CAPTURED,
  request: ({ type, sync }: { type: typeof ASSET_TYPES[number]; sync: number }) => ({ type, sync }),
  answer: (answer, { sync }) => asNumber(answer.sync) ?? sync,
});

const CHAT_LIST_SCREEN = 150;

export const logChatListShown = reading({
  opcode: 5,
  summary: "The one event that a hidden tab reports, 20 seconds after opening",
  ...CAPTURED,
  request: ({ selfId, openedAt, shownAt }: { selfId: string; openedAt: number; shownAt: number }) => ({
    events: [{
      type: "NAV",
      userId: wrappedId(selfId),
      time: shownAt,
      sessionId: openedAt,
      event: "GO",
      params: { action_id: 1, screen_to: CHAT_LIST_SCREEN, prev_time: 0, source_id: wrappedId(selfId) },
    }],
  }),
  answer: nothing,
});
