import { ExtData } from "@msgpack/msgpack";
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { type Address, decodeBody, decodeHeader, encodeFrame, type Header } from "../../core/protocol/frame.ts";
import { dialogId, messageTime } from "../../core/protocol/ids.ts";
import { decompress } from "../../core/protocol/lz4.ts";
import * as background from "../../core/protocol/operations/background.ts";
import { chatInfo, listChats } from "../../core/protocol/operations/chats.ts";
import { contactInfo } from "../../core/protocol/operations/contacts.ts";
import { listFolders } from "../../core/protocol/operations/folders.ts";
import { addressFields, readHistory, sendMessage } from "../../core/protocol/operations/messages.ts";
import { votePoll } from "../../core/protocol/operations/polls.ts";
import { ping } from "../../core/protocol/operations/session.ts";
import { requestQr } from "../../core/protocol/operations/sign-in.ts";
import { pack, wrappedId } from "../../core/protocol/pack.ts";
import type { Fields } from "../../core/protocol/values.ts";

interface Vector {
  name: string;
  hex: string;
  header: Header;
  payload: Fields | null;
  rawHex?: string;
  encodeExact?: boolean;
}

const vectors: {
  ids: { dialog: { a: string; b: string; chatId: string }; message: { id: string; time: number } };
  frames: Vector[];
  capturedHeaders: Vector[];
  invalid: Vector[];
} = JSON.parse(readFileSync(join(process.env.MAX_REFERENCE_DIR!, "protocol", "vectors.json"), "utf8"));

const bytes = (hex: string) => Buffer.from(hex, "hex");
const hex = (data: Uint8Array) => Buffer.from(data).toString("hex");
const exact = (digits: string) => Number.isSafeInteger(Number(digits)) ? Number(digits) : BigInt(digits);
const plainBody = (vector: Vector) => vector.rawHex ?? vector.hex.slice(20);

/** The value that the file's notation stands for. */
function valueOf(notation: unknown, wrapped: (digits: string) => unknown): unknown {
  if (Array.isArray(notation)) return notation.map((item) => valueOf(item, wrapped));
  if (typeof notation !== "object" || notation === null) return notation;
  const { $ext1, $int, $bin, $ext, $map } = notation as {
    $ext1?: string;
    $int?: string;
    $bin?: string;
    $ext?: [number, string];
    $map?: [unknown, unknown][];
  };
  if ($ext1) return wrapped($ext1);
  if ($int) return BigInt($int);
  if ($bin) return new Uint8Array(bytes($bin));
  if ($ext) return new ExtData($ext[0], new Uint8Array(bytes($ext[1])));
  const entries = $map ?? Object.entries(notation);
  return Object.fromEntries(entries.map(([key, value]) => [String(valueOf(key, exact)), valueOf(value, wrapped)]));
}

describe("published frames", () => {
  for (const vector of vectors.frames) {
    it(`decodes ${vector.name}`, () => {
      const frame = bytes(vector.hex);
      assert.deepEqual(decodeHeader(frame), vector.header);
      assert.deepEqual(decodeBody(frame, vector.header), valueOf(vector.payload ?? {}, exact));
    });
  }

  for (const vector of vectors.frames.filter(({ encodeExact }) => encodeExact)) {
    it(`encodes ${vector.name}`, () => {
      const frame = encodeFrame(vector.header as Address, valueOf(vector.payload, wrappedId) as Fields ?? undefined);
      if (vector.header.flags === 0) return assert.equal(hex(frame), vector.hex);
      const { flags, length } = decodeHeader(frame);
      assert.equal(hex(frame.subarray(0, 6)), vector.hex.slice(0, 12));
      assert.equal(hex(decompress(frame.subarray(10), flags * length)), vector.rawHex);
    });
  }

  for (const vector of vectors.invalid) {
    it(`refuses ${vector.name}`, () => {
      const frame = bytes(vector.hex);
      assert.throws(() => decodeBody(frame, decodeHeader(frame)), { code: "invalid_response" });
    });
  }

  it("reads captured headers", () => {
    for (const { hex, header } of vectors.capturedHeaders) assert.deepEqual(decodeHeader(bytes(hex)), header);
  });

  it("derives a dialog's id and a message's time", () => {
    assert.equal(dialogId(vectors.ids.dialog.a, vectors.ids.dialog.b), vectors.ids.dialog.chatId);
    assert.equal(messageTime(vectors.ids.message.id), vectors.ids.message.time);
  });
});

describe("our requests equal the published ones byte for byte", () => {
  const group = "-70000000000001";
  const address = { chatId: "27900803", messageId: "117309440000004661" };
  const time = 1_790_000_000_000;
  const requests: Record<string, Fields> = {
    "ping": ping.request(),
    "chat-info": chatInfo.request({ chatIds: [group] }),
    "folders": listFolders.request(),
    "banners": background.syncBanners.request(0),
    "calls": background.syncCalls.request(0),
    "assets-reaction": background.syncAssets.request({ type: "REACTION", sync: 0 }),
    "contact-info": contactInfo.request({ personIds: ["20000002"] }),
    "chats-list": listChats.request({ marker: time }),
    "history-published-lz4": readHistory.request({ chatId: group, from: 1_788_273_415_059, backward: 30 }),
    "telemetry": background.logChatListShown.request({ selfId: "10000001", openedAt: time, shownAt: time + 1700 }),
    "qr-request": requestQr.request(),
    "send-reply": sendMessage.request({
      chatId: group,
      cid: time + 1,
      text: "😀 привет",
      markup: [{ type: "STRONG", from: 3, length: 6 }],
      replyToId: address.messageId,
    }),
    "vote": votePoll.request({ ...address, pollId: "555001", answerIds: [1, 3] }),
    "push-message-ack": addressFields(address),
  };
  for (const [name, request] of Object.entries(requests)) {
    it(name, () => assert.equal(hex(pack(request)), plainBody(vectors.frames.find((vector) => vector.name === name)!)));
  }
});
