import type { Fields } from "./values.ts";

/** How well an operation is known. None of it has been run against MAX by this project. */
export const CONFIDENCE = {
  measured: "run against MAX, or captured from the web client, by the source",
  "measured on JSON": "measured over the older JSON transport; the binary one uses the same field names",
  confirmed: "two independent clients agree",
  observed: "seen in one source",
  disputed: "sources disagree, and each reading is accepted",
} as const;

export const SOURCES = {
  "max-cli": "WireCatLabs/max-cli: its runs against MAX, and its capture of web.max.ru of 2026-09-25",
  PyMax: "MaxApiTeam/PyMax 2.x",
  "web client": "published readings of the code of web.max.ru",
  clients: "several public clients, among them MaxApiTeam/PyMax and fighxy/max-kmp-core",
} as const;

/**
 * A `read` changes nothing in the account. A `write` does, and needs a permit. So does an `upload` slot, although by
 * itself it changes nothing that anyone can see.
 */
export type Effect = "read" | "upload" | "write";

export interface Operation<Input, Output, E extends Effect = Effect> {
  readonly effect: E;
  readonly opcode: number;
  readonly summary: string;
  readonly confidence: keyof typeof CONFIDENCE;
  readonly source: keyof typeof SOURCES;
  request(input: Input): Fields;
  /** Throws `invalid_response` for an answer of the wrong shape. */
  answer(answer: Fields, input: NoInfer<Input>, selfId: string): Output;
}

export type ReadOperation<Input, Output> = Operation<Input, Output, "read">;
export type WriteOperation<Input, Output> = Operation<Input, Output, "upload" | "write">;

function declaring<E extends Effect>(effect: E) {
  return <Input, Output>(operation: Omit<Operation<Input, Output>, "effect">): Operation<Input, Output, E> => ({
    effect,
    ...operation,
  });
}

export const reading = declaring("read");
export const writing = declaring("write");
export const uploading = declaring("upload");

/** For an answer that holds nothing we use. */
export function nothing(): void {}
