import { readPush } from "../../../core/protocol/events.ts";
import { decodeBody, decodeHeader, encodeFrame } from "../../../core/protocol/frame.ts";
import { readChat } from "../../../core/protocol/records/chat.ts";
import { readMessage } from "../../../core/protocol/records/message.ts";
import { readPerson } from "../../../core/protocol/records/person.ts";
import { demoWorld } from "../../../demo/account/mod.ts";
import { DEFAULT_READINGS as readings } from "../../../demo/account/readings.ts";
import { writeFrame } from "../../../demo/account/wire/frame.ts";
import { writeMessagePack } from "../../../demo/account/wire/write.ts";
import { presentChat, presentMessage, presentPerson } from "../../../demo/account/world/present.ts";
import type { Target } from "../fuzz.ts";

const hex = (text: string) => Buffer.from(text, "hex");
const HEADER_BYTES = 10;

function demoFrames(): Buffer[] {
  const scene = { world: demoWorld(), readings };
  const frames = (opcode: number, payload: object) =>
    (["none", "ratio"] as const).map((compression) =>
      writeFrame({ cmd: 0, seq: 1, opcode }, writeMessagePack(payload, readings), compression)
    );
  return [
    ...Object.values(scene.world.people).slice(0, 3).flatMap((one) => frames(131, { contact: presentPerson(one) })),
    ...Object.values(scene.world.chats).flatMap((chat) => [
      ...frames(135, { chat: presentChat(scene, chat) }),
      ...chat.messages.filter((message, place) => place === 0 || message.attaches?.length || message.link)
        .flatMap((message) => frames(128, { chatId: chat.id, message: presentMessage(scene, message) })),
    ]),
  ];
}

export const open = (): Target => ({
  seeds: [
    ...demoFrames(),
    encodeFrame({ cmd: 1, seq: 1, opcode: 1 }),
    hex("0a0100010031ff00000d28b52ffd200421000081a16101"),
    hex("0a0100010031ff00000e28b52ffd00380200100003001000"),
  ],
  words: "91 81a0 c0 c3 a0 80 90 dcffff ddffffffff dfffffffff dbffffffff c6ffffffff c70901d3 d401 cb7ff8000000000000"
    .concat(" cfffffffffffffffff d38000000000000000 a95f5f70726f746f5f5f 28b52ffd 02001000").split(" ").map(hex),
  mostBytes: 1 << 20,
  attempt(input) {
    const frame = Buffer.from(input);
    // Most inputs get a true length, or few would pass the header.
    if (frame.length > HEADER_BYTES && frame.length % 16 > 0) frame.writeUIntBE(frame.length - HEADER_BYTES, 7, 3);
    const header = decodeHeader(frame);
    const body = decodeBody(frame, header);
    if (body.chat) readChat(body.chat, "1");
    if (body.contact) readPerson(body.contact);
    const kinds = body.message ? readMessage(body.message, "1").attachments.map(({ kind }) => kind) : [];
    return `${readPush(header.opcode, body, "1")?.type} ${kinds}`;
  },
});
