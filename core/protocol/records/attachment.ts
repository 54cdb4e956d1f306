import type { Attachment, Button } from "../../model.ts";
import { asFields, asId, asList, asNumber, asString, type Fields, present } from "../values.ts";
import { fullName } from "./person.ts";

/** The bits of a poll's `settings`. */
export const POLL_SETTINGS = { anonymous: 1, multiple: 2, revote: 4, closed: 8 } as const;

/** Never throws: an attachment that we do not know must not cost its message. */
export function readAttachment(value: unknown): Attachment {
  return present(attachmentOf(asFields(value) ?? {}));
}

function attachmentOf(raw: Fields): Attachment {
  const type = raw._type === "UNSUPPORTED" && asId(raw.audioId) !== undefined ? "AUDIO" : asString(raw._type);
  switch (type) {
    case "PHOTO":
      return { kind: "photo", id: asId(raw.photoId), url: asString(raw.baseUrl), ...dimensions(raw) };
    case "VIDEO":
      return {
        kind: "video",
        id: asId(raw.videoId),
        durationMs: asNumber(raw.duration),
        ...dimensions(raw),
        round: raw.videoType === 1 || undefined,
      };
    case "FILE":
      return { kind: "file", id: asId(raw.fileId), name: asString(raw.name), size: asNumber(raw.size) };
    case "AUDIO":
      return { kind: "voice", id: asId(raw.audioId), url: asString(raw.url), durationMs: asNumber(raw.duration) };
    case "STICKER":
      return { kind: "sticker", id: asId(raw.stickerId), url: asString(raw.url) };
    case "SHARE":
      return {
        kind: "link",
        url: asString(raw.url),
        title: asString(raw.title),
        description: asString(raw.description),
      };
    case "CONTACT":
      return { kind: "contact", personId: asId(raw.contactId), name: fullName(raw) };
    case "LOCATION":
      return { kind: "location", latitude: asNumber(raw.latitude), longitude: asNumber(raw.longitude) };
    case "CALL":
      return {
        kind: "call",
        video: raw.callType === "VIDEO",
        result: asString(raw.hangupType),
        duration: asNumber(raw.duration),
      };
    case "INLINE_KEYBOARD":
      return { kind: "keyboard", buttons: asList(asFields(raw.keyboard)?.buttons, (row) => asList(row, button)) ?? [] };
    case "POLL":
      return poll(raw);
    case "CONTROL":
      return {
        kind: "event",
        event: asString(raw.event) ?? "unknown",
        personIds: asList(raw.userIds ?? (raw.userId && [raw.userId]), asId),
        title: asString(raw.title),
      };
    default:
      return { kind: "unknown", type: type ?? "unknown" };
  }
}

function dimensions(raw: Fields): { width?: number; height?: number } {
  return { width: asNumber(raw.width), height: asNumber(raw.height) };
}

function button(value: unknown): Button {
  const raw = asFields(value) ?? {};
  return present({
    type: asString(raw.type) ?? "unknown",
    text: asString(raw.text) ?? "",
    payload: asString(raw.payload),
    url: asString(raw.url),
  });
}

export interface PollState {
  total: number;
  /** Only the answers that MAX reported on. */
  results: { id: number; votes: number; chosen: boolean }[];
}

export function readPollState(value: unknown): PollState {
  const state = asFields(value) ?? {};
  const results = (asList(state.result, asFields) ?? []).map((result) => ({
    id: asNumber(result.answerId) ?? 0,
    votes: asNumber(result.voteCount) ?? 0,
    chosen: ((asNumber(result.options) ?? 0) & 1) !== 0,
  }));
  return { total: asNumber(state.total) ?? 0, results };
}

function poll(raw: Fields): Attachment {
  const { total, results } = readPollState(raw.state);
  const has = (setting: number) => ((asNumber(raw.settings) ?? 0) & setting) !== 0;
  const answers = (asList(raw.answers, asFields) ?? []).map((answer, index) => {
    const id = asNumber(answer.answerId) ?? index + 1;
    const result = results.find((result) => result.id === id);
    return { id, text: asString(answer.text) ?? "", votes: result?.votes ?? 0, chosen: result?.chosen ?? false };
  });
  return {
    kind: "poll",
    id: asId(raw.pollId),
    title: asString(raw.title) ?? "",
    answers,
    total,
    anonymous: has(POLL_SETTINGS.anonymous),
    multiple: has(POLL_SETTINGS.multiple),
    revote: has(POLL_SETTINGS.revote),
    closed: has(POLL_SETTINGS.closed),
  };
}
