import type { CallOptions, CallParameters, Client } from "../core/actions/client.ts";
import { MaxError } from "../core/errors.ts";
import type { InputOf } from "../core/input/fields.ts";
import { type Caller, callerOf } from "../core/policy/caller.ts";
import { Profile, type StandInStarter } from "../core/profile/profile.ts";
import type { Suite } from "./command.ts";
import type { GLOBAL_OPTIONS } from "./entries.ts";
import { commandWords } from "./suites.ts";
import type { Output } from "./terminal/output.ts";

const startStandIn: StandInStarter = async (kind, folder) =>
  (await import("./demo/stand-in.ts")).startDemoStandIn(kind, folder);

export interface InvocationOptions {
  suite: Suite;
  profileName: string | undefined;
  options: InputOf<typeof GLOBAL_OPTIONS>;
  out: Output;
  signal: AbortSignal;
}

/** One run of one command: what it may need, each part opened when first asked for. */
export class Invocation {
  readonly suite: Suite;
  readonly options: InputOf<typeof GLOBAL_OPTIONS>;
  readonly out: Output;
  /** Aborted by Ctrl-C, by a closed pipe and by `--timeout`. */
  readonly signal: AbortSignal;
  readonly caller: Caller = callerOf(process.env);
  /** Takes the content-free record of each request, for `--trace` and `--record`. */
  onTrace: CallOptions["onTrace"];
  readonly #profileName: string | undefined;
  readonly #held = new Map<string, { close(): void }>();
  #profile: Profile | undefined;
  #client: Promise<Client> | undefined;

  constructor({ suite, profileName, options, out, signal }: InvocationOptions) {
    this.suite = suite;
    this.options = options;
    this.out = out;
    this.signal = signal;
    this.#profileName = profileName;
  }

  get profile(): Profile {
    const profile = this.#profile ?? new Profile({ name: this.#profileName, kind: this.suite.kind, startStandIn });
    if (!this.#profile && commandWords().includes(profile.name)) {
      throw new MaxError("validation_error", `"${profile.name}" is a command, so it cannot name a profile.`, {
        hint: "Commands are typed in lower case. For a profile, choose another name.",
      });
    }
    return this.#profile = profile;
  }

  /** A client for another caller, such as the agent behind `max mcp`. Whoever opens it closes it. */
  async openClient(caller: Caller): Promise<Client> {
    return await this.suite.openClient(this.profile, caller, { serve: this.options.noServe ? false : undefined });
  }

  /** Calls an action as this command's caller. */
  async call<Result>(name: string, parameters: CallParameters = {}, options: CallOptions = {}): Promise<Result> {
    const client = await (this.#client ??= this.openClient(this.caller));
    return await client.call(name, parameters, {
      signal: this.signal,
      offline: this.options.offline,
      onProgress: (progress) => this.out.progress(progress),
      onNotice: (text) => this.out.note(text),
      onTrace: this.onTrace,
      ...options,
    }) as Result;
  }

  /** Something opened once for this command, and closed with it. */
  hold<Held extends { close(): void }>(key: string, open: () => Held): Held {
    if (!this.#held.has(key)) this.#held.set(key, open());
    return this.#held.get(key) as Held;
  }

  /** Gives up the connection and all that is held. A later call opens them again. */
  async close(): Promise<void> {
    for (const held of this.#held.values()) held.close();
    this.#held.clear();
    const client = await this.#client?.catch(() => undefined);
    this.#client = undefined;
    await client?.close();
  }
}
