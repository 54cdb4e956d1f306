import { addGroup, addMessage, addPerson, emptyWorld, type World } from "../../demo/account/mod.ts";
import type { Sandbox } from "../support/sandbox.ts";

export const HISTORY = 49;
export const GROUP = "-71000000000001";

/** One group, whose messages come in runs that share a millisecond. */
export function historyWorld(runs: readonly number[]): World {
  const world = emptyWorld();
  const chat = addGroup(world, "Поход", [addPerson(world, "Иван Петров").id], { id: GROUP });
  const start = Date.now() - 3_600_000;
  for (const [place, size] of runs.entries()) {
    for (let n = 0; n < size; n++) addMessage(world, chat, { time: start + place, text: `запись ${place}-${n}` });
  }
  return world;
}

export const singles = (count: number) => Array<number>(count).fill(1);

const summary = (messages: readonly { id: string; text?: string }[]) =>
  messages.map(({ id, text }) => `${id} ${text}`).sort();

export const inMax = (box: Sandbox) => summary(box.max.world.chats[GROUP]!.messages);
export const inArchive = (box: Sandbox) =>
  summary(box.data.archive().messages.page(GROUP, { limit: Infinity, from: "oldest" }));
export const historyRequests = (box: Sandbox) => box.max.opcodes().filter((opcode) => opcode === HISTORY).length;
