/** A sandbox with a Bot API stand-in, and the bot's commands run in the test's own process. */
import assert from "node:assert/strict";
import { openBotClient } from "../../bot/workspace.ts";
import { parseWords } from "../../cli/parse.ts";
import { route } from "../../cli/route.ts";
import { type CallOptions, type Client, withParameters } from "../../core/actions/client.ts";
import type { Caller } from "../../core/policy/caller.ts";
import { ChatList } from "../../core/policy/chat-lists.ts";
import { ProfileData } from "../../core/profile/data.ts";
import { type BotStandIn, type BotStandInOptions, startBotStandIn } from "../../demo/bot/mod.ts";
import { type Json, openSandbox, type Sandbox } from "../support/sandbox.ts";
import { instantClock } from "./client-rig.ts";

export class BotRig {
  readonly box: Sandbox;
  readonly max: BotStandIn;
  readonly clock = instantClock();
  readonly data: ProfileData;
  readonly #clients = new Map<string, Client>();

  constructor(box: Sandbox, max: BotStandIn) {
    this.box = box;
    this.max = max;
    Object.assign(box.env, { MAX_BOT_ENDPOINT: max.url, MAX_BOT_TOKEN: max.token });
    this.data = new ProfileData(box.profile().as("bot"));
  }

  get recipients(): ChatList {
    return new ChatList(this.data.facts, "recipients");
  }

  /** The id of the message with these words. */
  mid(words: string): string {
    return this.max.state.messages.findLast(({ body }) => body.text?.includes(words))!.body.mid;
  }

  /** The operations that the stand-in has heard since this was last asked. */
  heard(): string[] {
    return this.max.requests.splice(0).map(({ operation }) => operation);
  }

  /** Runs the words that follow `max bot`. */
  async run(words: readonly string[], { caller = { role: "owner" }, ...options }: RunOptions = {}): Promise<Json> {
    const { entry, rest } = await route(["bot", ...words]);
    const key = JSON.stringify(caller);
    if (!this.#clients.has(key)) this.#clients.set(key, openBotClient(this.data.profile, caller, this.clock));
    const { name, input } = entry!.declared;
    const rule = () => ({ ownFolders: this.data.profile.ownFolders });
    const call = (parameters: Json) => this.#clients.get(key)!.call(name, parameters, options);
    return await withParameters(input, parseWords(entry!, rest).given, rule, call);
  }

  /** The error of a command that must fail with `code` and change nothing. */
  async refused(code: string, words: readonly string[], options?: RunOptions): Promise<Json> {
    const before = this.max.writes.length;
    const error = await this.run(words, options).then(
      () => assert.fail(`${words.join(" ")} succeeded`),
      (error) => error,
    );
    assert.equal(error.code, code, error.message);
    assert.equal(this.max.writes.length, before);
    return error;
  }

  async journal(): Promise<Json[]> {
    return (await this.run(["sends", "list", "--all"])).items;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#clients.values()].map((client) => client.close()));
    this.data.close();
    await Promise.all([this.box.close(), this.max.close()]);
  }
}

type RunOptions = CallOptions & { caller?: Caller };

export const AS_AGENT = { caller: { role: "agent" } } as const;

export async function openBotRig(options?: BotStandInOptions): Promise<BotRig> {
  return new BotRig(await openSandbox(), await startBotStandIn(options));
}

export async function botRig(
  t: { after(hook: () => Promise<void>): void },
  options?: BotStandInOptions,
): Promise<BotRig> {
  const rig = await openBotRig(options);
  t.after(() => rig.close());
  return rig;
}
