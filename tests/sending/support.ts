import { type Attachment, DEMO, type World } from "../../demo/account/mod.ts";
import type { Json, Sandbox } from "../support/sandbox.ts";

export const { mother, olga, hike, neighbours, codes } = DEMO.chats;

/** The opcodes of the writes that reached the stand-in, in order. */
export function writes(box: Sandbox): number[] {
  return box.max.writes.map(({ opcode }) => opcode);
}

export function payloads(box: Sandbox, opcode: number): Json[] {
  return box.max.writes.filter((write) => write.opcode === opcode).map(({ payload }) => payload);
}

export async function outcomes(box: Sandbox): Promise<string[]> {
  return (await box.call("sends.list", { all: true })).items.map((row: Json) => row.outcome).reverse();
}

/** Has a friend send these attachments, and gives the parameters that name the message. */
export function received(box: Sandbox, make: (world: World) => Attachment[]): { chat: string; message: string } {
  return { chat: olga, message: box.max.receive(olga, { text: "", attaches: make(box.max.world) }).id };
}
