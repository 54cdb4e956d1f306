import type { InputFile } from "../files.ts";

/** One named input, as light data. Flags, help, tool schemas, checks and the library's types are all made from it. */
export interface Field {
  kind: keyof Values;
  about: string;
  required?: boolean;
  /** An argument on the command line rather than an option. */
  positional?: boolean;
  /** An argument that takes all the remaining words, so that it needs no quotes. */
  rest?: boolean;
  list?: boolean;
  choices?: readonly string[];
  min?: number;
  /** The largest integer. */
  max?: number;
  /** The most items of a list. */
  maxItems?: number;
  /** A time such as `2h` lies ahead rather than behind. */
  future?: boolean;
  /** `stdin`: also from a pipe or `--<name>-file`. `private`: from a prompt or a pipe, and never from argv. */
  source?: "stdin" | "private";
  /** Left out of MCP tools. */
  noTool?: boolean;
}

export type Shape = Readonly<Record<string, Field>>;

/** What an action receives for each kind. Times and durations are milliseconds. */
interface Values {
  text: string;
  chat: string;
  person: string;
  id: string;
  choice: string;
  integer: number;
  time: number;
  duration: number;
  flag: boolean;
  file: InputFile;
  json: unknown;
}

/** What a caller gives for each kind. A file is a path. */
interface Given extends Omit<Values, "time" | "duration" | "file"> {
  time: string;
  duration: string;
  file: string;
}

type Kinds = Record<keyof Values, unknown>;
type One<F extends Field, By extends Kinds> = F extends { choices: readonly (infer Choice)[] } ? Choice : By[F["kind"]];
type Value<F extends Field, By extends Kinds> = F extends { list: true } ? One<F, By>[] : One<F, By>;
type Filled<S extends Shape, By extends Kinds> =
  & { -readonly [Name in keyof S as S[Name] extends { required: true } ? Name : never]: Value<S[Name], By> }
  & { -readonly [Name in keyof S as S[Name] extends { required: true } ? never : Name]?: Value<S[Name], By> };

export type InputOf<S extends Shape> = Filled<S, Values>;
export type ArgumentsOf<S extends Shape> = Filled<S, Given>;

export const CHAT = {
  kind: "chat",
  about: "Chat id or part of its title; 0 is Saved messages",
  required: true,
  positional: true,
} as const;

export const MESSAGE = { kind: "id", about: "Message id", required: true, positional: true } as const;

export const MESSAGE_INPUT = { chat: CHAT, message: MESSAGE } as const;

export const PAGING = {
  limit: { kind: "integer", min: 1, about: "Most items to return (20)" },
  all: { kind: "flag", about: "Return every item", noTool: true },
} as const;

/** `sinceTime` as `since-time`. */
export function kebabCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
