import type { FileSink, Progress } from "../files.ts";
import type { Field, Shape } from "../input/fields.ts";
import type { FileRule, OpenedFile } from "../policy/file-rule.ts";
import type { StepPreview } from "../policy/step.ts";
import { isoTime, parseDuration, parseTime } from "../text/time.ts";
import type { TraceEntry } from "./action.ts";

export interface CallOptions {
  signal?: AbortSignal;
  /** Answer from the archive alone. */
  offline?: boolean;
  /** Check a write and return its plan as a `DryRun`. */
  dryRun?: boolean;
  /** Takes the items of an action that streams, which waits for it. Without it they come back as one list. */
  onItem?(item: unknown): void | Promise<void>;
  onProgress?(progress: Progress): void;
  onNotice?(text: string): void;
  onTrace?(entry: TraceEntry): void;
  save?: FileSink;
}

export interface DryRun {
  dryRun: true;
  steps: StepPreview[];
}

export type CallParameters = Record<string, unknown>;

/** Runs actions for one caller, in this process or through a socket. Files in `parameters` are opened ones. */
export interface Client {
  call(name: string, parameters: CallParameters, options?: CallOptions): Promise<unknown>;
  close(): Promise<void>;
}

/** Changes each value of the fields of one kind, in lists too. */
export async function mapFields(
  shape: Shape,
  parameters: CallParameters,
  kind: Field["kind"],
  change: (value: unknown) => unknown,
): Promise<CallParameters> {
  const changed = { ...parameters };
  for (const [name, field] of Object.entries(shape)) {
    const value = parameters[name];
    if (field.kind !== kind || value === undefined || value === null) continue;
    const values = [];
    for (const item of Array.isArray(value) ? value : [value]) values.push(await change(item));
    changed[name] = Array.isArray(value) ? values : values[0];
  }
  return changed;
}

/** A server may live in another time zone, so a local time gets its offset where it was typed. */
function withOffset(typed: unknown): unknown {
  const time = typeof typed === "string" && parseDuration(typed) === undefined ? parseTime(typed) : undefined;
  return time === undefined ? typed : isoTime(time);
}

/**
 * Does the caller's part around `use`: opens the paths among `given` under the file rule, and closes them afterwards.
 * The CLI, MCP and the library all call through here.
 */
export async function withParameters<Result>(
  shape: Shape,
  given: CallParameters,
  rule: () => FileRule,
  use: (parameters: CallParameters) => Promise<Result>,
): Promise<Result> {
  const opened: OpenedFile[] = [];
  const open = async (path: unknown) => {
    if (typeof path !== "string") return path;
    const { openInputFile } = await import("../policy/file-rule.ts");
    opened.push(await openInputFile(path, rule()));
    return opened.at(-1);
  };
  try {
    const timed = await mapFields(shape, given, "time", withOffset);
    return await use(await mapFields(shape, timed, "file", open));
  } finally {
    await Promise.all(opened.map((file) => file.close()));
  }
}
