import type { Action, Described, OutputOf } from "../core/actions/action.ts";
import type { CallOptions, CallParameters, Client } from "../core/actions/client.ts";
import type { InputOf, Shape } from "../core/input/fields.ts";
import type { Caller } from "../core/policy/caller.ts";
import type { Profile, ProfileKind } from "../core/profile/profile.ts";
import type { Invocation } from "./invocation.ts";
import type { Renderer } from "./terminal/output.ts";

/** A command that runs in the CLI's own process. It is in no served catalogue, so no socket or tool reaches it. */
export interface Command<S extends Shape = Shape> extends Described<S> {
  /** It changes no policy and shows nothing hidden, so an agent's CLI may run it too. */
  openToAgents?: boolean;
  /** Left out of help, completion and `commands`. */
  unlisted?: boolean;
  load(): Promise<(cli: Invocation, input: never) => unknown>;
}

export function command<const S extends Shape>(
  declared: Omit<Command<S>, "load"> & { load(): Promise<(cli: Invocation, input: InputOf<S>) => unknown> },
): Command<S> {
  return declared;
}

type Shown<Value> = Value extends AsyncIterable<infer Item> ? Item : Value;

/** One renderer for each action of a list. One for an action that streams gets its items. */
export type Renderers<Actions extends readonly Action[]> = {
  [A in Actions[number] as A["name"]]: Renderer<Shown<OutputOf<A>>>;
};

/** A flag that only the command line has: it adds a write, once the action's result is shown. */
export interface Extension {
  flag: string;
  about: string;
  /** Refuses the write before the action connects. */
  before(cli: Invocation): Promise<void>;
  after(cli: Invocation, result: unknown): Promise<void>;
}

/** A group of commands, with the rendering that is loaded when one of its actions has run. */
export interface Area {
  commands?: readonly Command[];
  actions?: readonly Action[];
  renderers?(): Promise<Record<string, Renderer<never>>>;
  /** By action name. */
  extensions?: Record<string, Extension>;
  /** Values that follow from what was typed, for the fields that were not. */
  implied?(given: CallParameters): CallParameters;
  /** Where an action's files go, given `--output`; by default into that folder. */
  save?(cli: Invocation, output: string | undefined, parameters: CallParameters): Promise<CallOptions["save"]>;
}

/** The account's commands, or the bot's. */
export interface Suite {
  kind: ProfileKind;
  /** The words before a command's own: none, or `bot`. */
  prefix: readonly string[];
  areas: readonly Area[];
  /** Turns the commands that shared code suggests into this suite's own. */
  address?(text: string): string;
  openClient(profile: Profile, caller: Caller, options: { serve?: boolean }): Client | Promise<Client>;
}
