/**
 * MAX from a program: open a profile and call its actions. They pass the same guard and journal as `max` itself.
 * @module
 */
import type { BotActions } from "./bot/actions/signatures.ts";
import type { Action } from "./core/actions/action.ts";
import { type CallOptions, type Client, type DryRun, withParameters } from "./core/actions/client.ts";
import type { AccountActions } from "./core/actions/signatures.ts";
import { toMaxError } from "./core/errors.ts";
import type { Progress } from "./core/files.ts";
import { type Caller, callerOf, narrowCaller } from "./core/policy/caller.ts";
import { Profile } from "./core/profile/profile.ts";
import type { Chat, Message, Person } from "./core/view/values.ts";

export { type ErrorCode, MaxError } from "./core/errors.ts";
export type { AccountActions, BotActions, Chat, DryRun, Message, Person, Progress };

export interface OpenOptions {
  /** Else `MAX_PROFILE`, the settings' `defaultProfile`, or `default`. */
  profile?: string;
  /** Answers go to a model: hidden chats vanish and one-time codes are masked. */
  agent?: boolean;
  /** False starts no background server. */
  serve?: boolean;
  /** Takes the place of `process.env`. */
  env?: Record<string, string | undefined>;
}

export interface Options {
  signal?: AbortSignal;
  /** Answer from the archive alone. */
  offline?: boolean;
  /** The folder or new file for what the action saves; by default the current folder. */
  output?: string;
  onProgress?(progress: Progress): void;
  /** Takes the remarks that `max` would print on stderr. */
  onNotice?(text: string): void;
}

type Names<Actions, Kind> = { [Name in keyof Actions]: Actions[Name] extends Kind ? Name : never }[keyof Actions];
type Part<Of, Key extends string> = Of extends Record<Key, infer Value> ? Value : never;
type Rest<Of, Input = Part<Of, "input">> = Partial<Input> extends Input ? [input?: Input, options?: Options]
  : [input: Input, options?: Options];

/** An open profile. Every failure is a `MaxError`. */
export interface Max<Actions> {
  /** Runs an action, and resolves to what its command prints with `--json`. A file is given as a path. */
  call<Name extends Names<Actions, { result: unknown }>>(
    name: Name,
    ...rest: Rest<Actions[Name]>
  ): Promise<Part<Actions[Name], "result">>;
  /** Checks a write and shows its steps, without doing it. */
  plan<Name extends Names<Actions, { effect: "write" }>>(name: Name, ...rest: Rest<Actions[Name]>): Promise<DryRun>;
  /** Follows an action that goes on, such as `watch`, from the loop's first turn until the loop is left. */
  stream<Name extends Names<Actions, { item: unknown }>>(
    name: Name,
    ...rest: Rest<Actions[Name]>
  ): AsyncIterable<Part<Actions[Name], "item">>;
  /** Gives up the connection, so that the program can end. */
  close(): Promise<void>;
}

type Opener = (profile: Profile, caller: Caller) => Promise<{ catalogue: readonly Action[]; client: Client }>;

async function open<Actions>(kind: Profile["kind"], options: OpenOptions, opener: Opener): Promise<Max<Actions>> {
  const profile = new Profile({ name: options.profile, kind, env: options.env });
  const caller = narrowCaller(callerOf(profile.env), { role: options.agent ? "agent" : "owner" });
  const { catalogue, client } = await opener(profile, caller);

  async function call(name: string, input = {}, { output, ...rest }: Options & CallOptions = {}): Promise<unknown> {
    const action = catalogue.find((one) => one.name === name);
    const save = action?.savesFiles ? (await import("./core/media/save.ts")).downloadSink(output) : undefined;
    const rule = () => ({ ownFolders: profile.ownFolders });
    return await withParameters(
      action?.input ?? {},
      input,
      rule,
      (opened) => client.call(name, opened, { ...rest, save }),
    )
      .catch((error) => Promise.reject(toMaxError(error)));
  }

  async function* stream(name: string, input = {}, rest: Options = {}): AsyncGenerator<unknown> {
    const { pulled } = await import("./core/actions/pulled.ts");
    yield* pulled((onItem, signal) => call(name, input, { ...rest, onItem, signal }), rest.signal);
  }

  const plan = (name: string, input = {}, rest: Options = {}) => call(name, input, { ...rest, dryRun: true });
  return { call, plan, stream, close: () => client.close() } as unknown as Max<Actions>;
}

/** Opens a person's account, which `max session start` has logged in. It connects on the first call. */
export function openAccount(options: OpenOptions = {}): Promise<Max<AccountActions>> {
  return open("account", options, async (profile, caller) => ({
    catalogue: (await import("./core/actions/catalogue.ts")).ACCOUNT_ACTIONS,
    client: await (await import("./core/serve/open.ts")).openClient(profile, caller, { serve: options.serve }),
  }));
}

/** Opens a profile's bot, whose token comes from `max bot auth set` or `MAX_BOT_TOKEN`. */
export function openBot(options: Omit<OpenOptions, "serve"> = {}): Promise<Max<BotActions>> {
  return open("bot", options, async (profile, caller) => ({
    catalogue: (await import("./bot/actions/catalogue.ts")).BOT_ACTIONS,
    client: (await import("./bot/workspace.ts")).openBotClient(profile, caller),
  }));
}
