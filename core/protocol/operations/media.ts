/** Where to upload to and download from. The addresses are signed, so they are never logged. */
import { reading, uploading } from "../operation.ts";
import { wrappedId } from "../pack.ts";
import { asFields, asId, asList, asString, type Fields, required } from "../values.ts";
import { addressFields, type MessageAddress } from "./messages.ts";

const SLOT = { count: 1, type: 0, uploaderType: 0, profile: false };

function slot(answer: Fields, idField: "fileId" | "videoId"): { url: string; id: string; token?: string } {
  const info = required(asList(answer.info, asFields)?.[0], "`info`");
  return {
    url: required(asString(info.url), "the upload address"),
    id: required(asId(info[idField]), `\`${idField}\``),
    token: asString(info.token),
  };
}

function playableSlot(answer: Fields): { url: string; id: string; token: string } {
  const { url, id, token } = slot(answer, "videoId");
  return { url, id, token: required(token, "the upload's token") };
}

export const photoSlot = uploading({
  opcode: 80,
  summary: "Where to upload a photo",
  confidence: "measured",
  source: "max-cli",
  request: ({ profile }: { profile: boolean }) => ({ ...SLOT, profile }),
  answer: (answer) => ({ url: required(asString(answer.url), "the upload address") }),
});

export const fileSlot = uploading({
  opcode: 87,
  summary: "Where to upload a file",
  confidence: "measured on JSON",
  source: "max-cli",
  request: (_: void) => SLOT,
  answer: (answer) => slot(answer, "fileId"),
});

export const videoSlot = uploading({
  opcode: 82,
  summary: "Where to upload a video",
  confidence: "measured",
  source: "max-cli",
  request: (_: void) => SLOT,
  answer: playableSlot,
});

export const voiceSlot = uploading({
  opcode: 82,
  summary: "Where to upload a voice message",
  confidence: "measured",
  source: "max-cli",
  request: (_: void) => ({ ...SLOT, type: 2, uploaderType: 1 }),
  answer: playableSlot,
});

export const fileLink = reading({
  opcode: 88,
  summary: "Where to download a file",
  confidence: "measured on JSON",
  source: "max-cli",
  request: (input: MessageAddress & { id: string }) => ({ ...addressFields(input), fileId: wrappedId(input.id) }),
  answer: (answer) => ({ url: required(asString(answer.url), "the file's address"), unsafe: answer.unsafe === true }),
});

export const videoLink = reading({
  opcode: 83,
  summary: "Where to download a video, in its largest MP4",
  confidence: "measured on JSON",
  source: "max-cli",
  request: (input: MessageAddress & { id: string }) => ({ ...addressFields(input), videoId: wrappedId(input.id) }),
  answer(answer) {
    const height = (key: string) => Number(key.slice("MP4_".length));
    const [largest] = Object.keys(answer)
      .filter((key) => /^MP4_\d+$/.test(key) && asString(answer[key]))
      .sort((a, b) => height(b) - height(a));
    return { url: required(largest && asString(answer[largest]), "an MP4 of the video") };
  },
});

/** Opus first, since only that can be transcribed. */
const VOICE_KEYS = ["opus", "OGG", "url", "m4a", "mp3", "MP3"];

export const voiceLink = reading({
  opcode: 301,
  summary: "Where to download a voice message that came without an address",
  confidence: "disputed",
  source: "clients",
  request: (input: MessageAddress & { id: string; token?: string }) => ({
    ...addressFields(input),
    audioId: wrappedId(input.id),
    token: input.token,
  }),
  answer: (answer) => ({
    url: required(VOICE_KEYS.map((key) => asString(answer[key])).find(Boolean), "the voice message's address"),
  }),
});
