import type { FileSink, Progress } from "../files.ts";
import type { InputOf, Shape } from "../input/fields.ts";
import type { Caller } from "../policy/caller.ts";
import type { Permit } from "../policy/permit.ts";
import type { Step, Word } from "../policy/step.ts";
import type { ProfileData } from "../profile/data.ts";
import type { Profile } from "../profile/profile.ts";
import type { Settings, TOOL_GROUPS } from "../profile/settings.ts";

/** What every command shares, served or not. Help, completion and the reference page are made from it. */
export interface Described<S extends Shape = Shape> {
  /** Words joined by dots, such as `chats.mark-read`. */
  name: string;
  summary: string;
  /** Command lines without the leading `max`. Tests run them against the demo where they can. */
  examples: readonly string[];
  input: S;
}

/** What has to be switched on for an MCP tool: nothing, an `--allow-*` flag, or a group of `mcpTools`. */
export type ToolSwitch = "read" | "send" | "mark-read" | "delete" | "moderate" | typeof TOOL_GROUPS[number];

/** A content-free record of one request or frame. */
export type TraceEntry = Readonly<Record<string, string | number | boolean | undefined>>;

/** What the runner gives every action. A catalogue's workspace adds its own. */
export interface CallContext {
  profile: Profile;
  data: ProfileData;
  /** As they were when the call began. */
  settings: Settings;
  caller: Caller;
  offline: boolean;
  signal: AbortSignal;
  progress(progress: Progress): void;
  /** A remark beside the result, for stderr. */
  notice(text: string): void;
  save: FileSink;
  trace?: (entry: TraceEntry) => void;
}

/** Takes a plan through approval and the guard, step by step, and stops at the first refusal. */
export type Write = <S extends Step, Result>(
  steps: readonly S[],
  commit: (permit: Permit, step: S) => Promise<Result>,
) => Promise<Result[]>;

type Answer<Output> = Output | Promise<Output>;

interface Declared<S extends Shape> extends Described<S> {
  /** Set when it needs no connection and starts no server. With `state` it gets only a `CallContext`, and no login. */
  needs?: "archive" | "state";
  /** It needs only the archive, unless this flag is given. */
  connectsFor?: string;
  /** Absent: not an MCP tool. */
  tool?: ToolSwitch;
  /** It hands files to `context.save`, so the CLI takes `--output`. */
  savesFiles?: boolean;
  /** Refuses what is wrong whatever MAX holds, before connecting. */
  check?(input: InputOf<S>, caller: Caller): void;
}

export interface ReadAction<Context, S extends Shape, Output> extends Declared<S> {
  effect: "read";
  load(): Promise<(context: Context, input: InputOf<S>) => Answer<Output>>;
}

export interface WriteAction<Context, S extends Shape, Output> extends Declared<S> {
  effect: "write";
  /** The `allow` words it can need. */
  words: readonly Word[];
  /** The words that this input needs, when they vary. None means that this call only reads. */
  wordsFor?(input: InputOf<S>): readonly Word[];
  /** It changes the account itself rather than a chat. */
  kind?: "account";
  /** The field that names the chat written to: `chat` unless given. */
  target?: string;
  /** What it does cannot be undone. */
  destructive?: boolean;
  load(): Promise<(context: Context, input: InputOf<S>, write: Write) => Answer<Output>>;
}

/** Any action of a catalogue. Its input is checked against `input` before anything is called with it. */
export type Action<Context = never> =
  & Omit<Declared<Shape>, "check">
  & {
    check?(input: never, caller: Caller): void;
    load(): Promise<(context: Context, input: never, write: Write) => unknown>;
  }
  & (
    | { effect: "read" }
    | Pick<WriteAction<Context, Shape, unknown>, "effect" | "words" | "kind" | "target" | "destructive">
      & { wordsFor?(input: never): readonly Word[] }
  );

/** Whether this call of an action is answered without MAX. */
export function isLocal({ needs, connectsFor }: Action, parameters: Record<string, unknown>): boolean {
  return needs !== undefined || (connectsFor !== undefined && parameters[connectsFor] !== true);
}

/** What an action resolves to. One that streams gives an async iterable. */
export type OutputOf<A extends Action> = Awaited<ReturnType<Awaited<ReturnType<A["load"]>>>>;

/** The two ways to declare an action of a catalogue whose actions get `Context`. */
export function declarers<Context>() {
  return {
    readAction: <const Name extends string, const S extends Shape, Output>(
      action: Omit<ReadAction<Context, S, Output>, "effect"> & { name: Name },
    ): ReadAction<Context, S, Output> & { name: Name } => ({ ...action, effect: "read" }),
    writeAction: <const Name extends string, const S extends Shape, Output>(
      action: Omit<WriteAction<Context, S, Output>, "effect"> & { name: Name },
    ): WriteAction<Context, S, Output> & { name: Name } => ({ ...action, effect: "write" }),
  };
}
