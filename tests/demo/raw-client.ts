/** A client made of third-party codecs alone, so that the stand-in is checked by nothing it shares code with. */
import { Buffer } from "node:buffer";
import { once } from "node:events";
import type { TestContext } from "node:test";
import { decode, encode, ExtData, ExtensionCodec } from "@msgpack/msgpack";
import WebSocket from "ws";
import { type StandIn, type StandInOptions, startStandIn } from "../../demo/account/mod.ts";

export const BROWSER = {
  "user-agent": "Mozilla/5.0 Test",
  origin: "https://web.max.ru",
  referer: "https://web.max.ru/",
};

export const INIT = {
  userAgent: {
    deviceType: "WEB",
    pushDeviceType: "WEBPUSH",
    locale: "ru",
    deviceLocale: "ru",
    osVersion: "Linux",
    deviceName: "Chrome",
    headerUserAgent: BROWSER["user-agent"],
    isPwa: false,
    appVersion: "26.11.9",
    screen: "1080x1920 1.0x",
    timezone: "Europe/Moscow",
  },
  deviceId: "3f2b8c1e-5a47-4d09-b6e3-7c19a0d45e82",
};

const LOGIN = { chatsCount: 15, interactive: false, chatsSync: 0, contactsSync: 0, presenceSync: -1, draftsSync: 0 };

// deno-lint-ignore no-explicit-any
export type Payload = any;

export const wrap = (id: string) => new ExtData(1, encode(BigInt(id), { useBigInt64: true }));

const extensionCodec = new ExtensionCodec();
extensionCodec.register({ type: 1, encode: () => null, decode: (data) => String(decode(data, { useBigInt64: true })) });

/** Wrapped integers arrive as strings, and wide bare ones as bigints. */
export async function connect(standIn: StandIn) {
  standIn.readings.compression = "none";
  const socket = new WebSocket(standIn.url, { headers: BROWSER });
  const pushes: { opcode: number; payload: Payload }[] = [];
  const waiting = new Map<number, (payload: Payload) => void>();
  const closed = new Promise((resolve) => socket.on("close", resolve));
  socket.on("message", (frame: Buffer) => {
    const options = { extensionCodec, useBigInt64: true, mapKeyConverter: String };
    const payload = frame.length > 10 ? decode(frame.subarray(10), options) : null;
    if (frame[1] === 0) pushes.push({ opcode: frame.readUInt16BE(4), payload });
    else waiting.get(frame.readUInt16BE(2))!(payload);
  });
  await once(socket, "open");

  function ask(opcode: number, payload: object = {}): Promise<Payload> {
    const body = encode(payload, { useBigInt64: true, ignoreUndefined: true });
    const header = Buffer.from([10, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    header.writeUInt16BE(waiting.size, 2);
    header.writeUInt16BE(opcode, 4);
    header.writeUIntBE(body.length, 7, 3);
    socket.send(Buffer.concat([header, body]));
    return Promise.race([new Promise((resolve) => waiting.set(waiting.size, resolve)), closed.then(() => "closed")]);
  }
  /** The pushes so far: a ping's answer comes after all of them. */
  const pushed = () => ask(1, { interactive: false }).then(() => pushes.splice(0));
  return { ask, pushed, closed };
}

export async function logIn(standIn: StandIn, fields: object = {}) {
  const client = await connect(standIn);
  await client.ask(6, INIT);
  return { ...client, login: await client.ask(19, { token: standIn.token, ...LOGIN, ...fields }) };
}

export async function start(t: TestContext, options?: StandInOptions) {
  const standIn = await startStandIn(options);
  t.after(() => standIn.close());
  return { standIn, ...await logIn(standIn) };
}

export function textMessage(chatId: string, cid: number, fields: object = {}): object {
  return {
    chatId: wrap(chatId),
    message: { text: "привет", cid, elements: [], attaches: [], ...fields },
    notify: true,
  };
}
