import { Readable } from "node:stream";
import type { InputFile } from "../../core/files.ts";
import type { Json, Sandbox } from "../support/sandbox.ts";

export function inputFile(name: string, content: string | Uint8Array): InputFile {
  const bytes = Buffer.from(content);
  return { name, size: bytes.length, stream: () => Readable.from([bytes]) };
}

/** The writes that reached the stand-in since the last call. */
export function takeWrites({ max }: Sandbox): [opcode: number, payload: Json][] {
  return max.writes.splice(0).map(({ opcode, payload }) => [opcode, payload]);
}

export async function journal(box: Sandbox): Promise<Json[]> {
  return (await box.call("sends.list", { all: true })).items;
}
