import type { Action, CallContext } from "../core/actions/action.ts";
import type { Client } from "../core/actions/client.ts";
import { localClient, type Workspace } from "../core/actions/runner.ts";
import { MaxError } from "../core/errors.ts";
import type { Caller } from "../core/policy/caller.ts";
import { ProfileData } from "../core/profile/data.ts";
import type { Profile } from "../core/profile/profile.ts";
import { View } from "../core/view/view.ts";
import { BOT_ACTIONS } from "./actions/catalogue.ts";
import type { BotContext } from "./actions/context.ts";
import type { Clock } from "./api/client.ts";
import { Memory } from "./memory.ts";
import { offlineBotId, openSession, type Session } from "./session.ts";

/** A profile's bot. It has no server: its actions run in the caller's process. */
class BotWorkspace implements Workspace<BotContext> {
  readonly catalogue: readonly Action<BotContext>[] = BOT_ACTIONS;
  readonly data: ProfileData;
  readonly #clock: Clock | undefined;
  /** A call may still be using one that the token has outlived. */
  readonly #opened: Session[] = [];
  #opening: Promise<Session> | undefined;

  constructor(profile: Profile, clock?: Clock) {
    this.data = new ProfileData(profile);
    this.#clock = clock;
  }

  async enter<Result>(
    call: CallContext,
    _action: Action<BotContext>,
    use: (context: BotContext) => Promise<Result>,
  ): Promise<Result> {
    const { data } = this;
    // The demo's stand-in is on this machine, and tells which bot it plays.
    const session = call.offline && !data.profile.isDemo ? undefined : await this.#session(call);
    const botId = session?.botId ?? offlineBotId(data);
    const archive = data.archive(botId);
    const api = call.offline ? undefined : session?.api;
    return await use({ ...call, view: new View(call, botId), archive, memory: new Memory(archive), api });
  }

  async close(): Promise<void> {
    await this.#opening?.catch(() => {});
    await Promise.all(this.#opened.splice(0).map((session) => session.close()));
    this.data.close();
  }

  #session(call: CallContext): Session | Promise<Session> {
    const latest = this.#opened.at(-1);
    if (latest?.isCurrent()) return latest;
    return this.#opening ??= this.#open(call).finally(() => this.#opening = undefined);
  }

  async #open(call: CallContext): Promise<Session> {
    const session = await openSession(this.data, call, this.#clock);
    this.#opened.push(session);
    return session;
  }
}

export function openBotClient(profile: Profile, caller: Caller, clock?: Clock): Client {
  if (!profile.env.MAX_GATE) return localClient(new BotWorkspace(profile, clock), caller);
  throw new MaxError("permission_error", "A gate serves an account, not a bot.", {
    hint: "Unset MAX_GATE to work a bot whose token this user holds.",
  });
}
