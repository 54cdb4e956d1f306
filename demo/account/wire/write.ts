/** Writes plain data as MAX would. The name of a field decides its wire type, so the world can keep ids as strings. */
import { Buffer } from "node:buffer";
import type { Readings } from "../readings.ts";

const names = (list: string) => new Set(list.split(" "));
const ID_FIELDS = names(
  "id chatId chatIds messageId messageIds prevMessageId pinMessageId sender owner admins userId userIds contactId " +
    "contactIds photoId videoId fileId audioId stickerId setId shareId pollId voterPreviewIds entityId include favorites",
);
const ID_KEYED_FIELDS = names("participants adminParticipants messagesReactions presence messages chats");
const TIME_FIELDS = names("time updateTime lastEventTime created joinTime modified expiresAt pollingInterval ttl");
const BINARY_FIELDS = names("wave previewData");
const LINK_FIELDS = names("url baseUrl thumbnail photoUrl");
const DECIMAL = /^-?\d{1,19}$/;

export type Style = Pick<Readings, "ids" | "wrapNumbers" | "binary" | "emptyFields">;

const isEmpty = (value: unknown) =>
  value === "" || (typeof value === "object" && value !== null && Object.keys(value).length === 0);

/** `origin` completes links that the world keeps as paths. */
export function writeMessagePack(payload: unknown, style: Style, origin = ""): Uint8Array {
  let buffer = Buffer.allocUnsafe(1024);
  let position = 0;

  function reserve(length: number): void {
    if (position + length > buffer.length) buffer = Buffer.concat([buffer], 2 * (position + length));
  }

  function tagged(tag: number, width = 0, value = 0): void {
    reserve(9);
    buffer[position++] = tag;
    if (width === 0) return;
    position = value < 0 ? buffer.writeIntBE(value, position, width) : buffer.writeUIntBE(value, position, width);
  }

  function integer(value: bigint, wide = false): void {
    if (wide || value > 0x7fffffffn || value < -0x80000000n) {
      tagged(value < 0n ? 0xd3 : 0xcf);
      position = buffer.writeBigUInt64BE(BigInt.asUintN(64, value), position);
    } else if (value >= -32n && value < 128n) tagged(Number(value) & 0xff);
    else if (value > 0n && value < 0x10000n) tagged(0xcd, 2, Number(value));
    else tagged(0xd2, 4, Number(value));
  }

  function wrapped(value: bigint): void {
    tagged(0xc7, 2, 1);
    const start = position;
    integer(value, style.ids !== "narrow");
    buffer[start - 2] = position - start;
  }

  function text(value: string): void {
    const length = Buffer.byteLength(value);
    if (length < 32) tagged(0xa0 + length);
    else if (length < 0x10000) tagged(0xda, 2, length);
    else tagged(0xdb, 4, length);
    reserve(length);
    position += buffer.write(value, position);
  }

  function binary(value: Uint8Array): void {
    tagged(0xc6, 4, value.length);
    reserve(value.length);
    buffer.set(value, position);
    position += value.length;
  }

  function id(value: string): void {
    if (style.ids === "string") text(value);
    else if (style.ids === "bare") integer(BigInt(value));
    else wrapped(BigInt(value));
  }

  function string(value: string, field: string): void {
    if (ID_FIELDS.has(field) && DECIMAL.test(value)) id(value);
    else if (LINK_FIELDS.has(field) && value.startsWith("/")) text(origin + value);
    else if (!BINARY_FIELDS.has(field)) text(value);
    else if (style.binary === "bin") binary(Buffer.from(value, "base64"));
    else text(`data:application/octet-stream;base64,${value}`);
  }

  function number(value: number, field: string): void {
    if (!Number.isInteger(value)) {
      tagged(0xcb);
      position = buffer.writeDoubleBE(value, position);
    } else if (style.wrapNumbers === "all" || (style.wrapNumbers === "times" && TIME_FIELDS.has(field))) {
      wrapped(BigInt(value));
    } else integer(BigInt(value));
  }

  function map(value: object, field: string): void {
    const entries = Object.entries(value).filter(([, item]) =>
      item !== undefined && !(style.emptyFields === "omitted" && isEmpty(item))
    );
    if (entries.length < 16) tagged(0x80 + entries.length);
    else tagged(0xdf, 4, entries.length);
    for (const [key, item] of entries) {
      if (ID_KEYED_FIELDS.has(field) && DECIMAL.test(key)) id(key);
      else text(key);
      write(item, key);
    }
  }

  function write(value: unknown, field: string): void {
    if (typeof value === "string") string(value, field);
    else if (typeof value === "number") number(value, field);
    else if (typeof value === "bigint") integer(value);
    else if (typeof value === "boolean") tagged(value ? 0xc3 : 0xc2);
    else if (value instanceof Uint8Array) binary(value);
    else if (Array.isArray(value)) {
      if (value.length < 16) tagged(0x90 + value.length);
      else tagged(0xdd, 4, value.length);
      for (const item of value) write(item, field);
    } else if (value) map(value, field);
    else tagged(0xc0);
  }

  write(payload, "");
  return buffer.subarray(0, position);
}
