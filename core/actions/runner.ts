import { badInput, MaxError, toMaxError } from "../errors.ts";
import { checkInput } from "../input/check.ts";
import type { Caller } from "../policy/caller.ts";
import type { ProfileData } from "../profile/data.ts";
import { addressedTo } from "../profile/name.ts";
import type { Profile } from "../profile/profile.ts";
import { type Action, type CallContext, isLocal, type Write } from "./action.ts";
import type { CallOptions, CallParameters, Client } from "./client.ts";

/** What a catalogue's actions work on: an account with its connection, or a bot. */
export interface Workspace<Context> {
  readonly data: ProfileData;
  readonly catalogue: readonly Action<Context>[];
  /** Calls `use` with the action's context, connected unless the call is offline or needs only the archive. */
  enter<Result>(
    call: CallContext,
    action: Action<Context>,
    use: (context: Context) => Promise<Result>,
  ): Promise<Result>;
  close(): Promise<void>;
}

function findAction<Context>(catalogue: readonly Action<Context>[], name: string, caller: Caller): Action<Context> {
  const action = catalogue.find((one) => one.name === name);
  if (!action) throw badInput(`There is no action "${name.slice(0, 60)}".`, "`max commands` lists them.");
  if (!caller.actions || caller.actions.includes(name)) return action;
  throw new MaxError("permission_error", `${name} is not open to this caller.`, {
    hint: action.tool
      ? "The owner opens more with the --allow-* flags of `max mcp` and `max gate`, or the setting mcpTools."
      : "The owner runs it in their own terminal.",
  });
}

async function deliver(output: unknown, { onItem }: CallOptions): Promise<unknown> {
  if (typeof output !== "object" || output === null || !(Symbol.asyncIterator in output)) return output;
  const items: unknown[] = [];
  for await (const item of output as AsyncIterable<unknown>) await (onItem ? onItem(item) : items.push(item));
  return onItem ? null : { items, hasMore: false };
}

function withProfileInHint(error: MaxError, { name }: Profile): MaxError {
  const { hint } = error.details;
  return hint === undefined || name === "default" ? error : error.with({ hint: addressedTo(name, hint) });
}

const noWrites: Write = () => Promise.reject(new Error("An action that only reads tried to write."));

/** The one road from any interface to an action: input, caller and guard are checked here and nowhere else. */
export async function runAction<Context>(
  workspace: Workspace<Context>,
  caller: Caller,
  name: string,
  parameters: CallParameters,
  options: CallOptions = {},
): Promise<unknown> {
  try {
    const { data, catalogue } = workspace;
    const action = findAction(catalogue, name, caller);
    const input = checkInput(action.input, parameters);
    const call: CallContext = {
      profile: data.profile,
      data,
      settings: data.profile.settings(),
      caller,
      offline: options.offline === true || isLocal(action, input),
      signal: options.signal ?? new AbortController().signal,
      progress: (progress) => options.onProgress?.(progress),
      notice: (text) => options.onNotice?.(text),
      trace: options.onTrace,
      save: options.save ??
        (() => Promise.reject(badInput("This call takes no files back.", "Use the max command or its library."))),
    };
    const run = (checked: unknown, write: Write) => {
      const use = async (context: Context) => {
        const implementation = await action.load();
        return await deliver(await implementation(context, checked as never, write), options);
      };
      return action.needs === "state" ? use(call as Context) : workspace.enter(call, action, use);
    };
    const words = action.effect === "write" ? action.wordsFor?.(input as never) ?? action.words : [];
    if (action.effect === "write" && words.length > 0) {
      const { runWrite } = await import("./run-write.ts");
      return await runWrite({ call, action, words, parameters, input, dryRun: options.dryRun ?? false }, run);
    }
    action.check?.(input as never, caller);
    return await run(input, noWrites);
  } catch (thrown) {
    throw withProfileInHint(toMaxError(thrown), workspace.data.profile);
  }
}

/** Runs actions in this process. */
export function localClient<Context>(workspace: Workspace<Context>, caller: Caller): Client {
  return {
    call: (name, parameters, options) => runAction(workspace, caller, name, parameters, options),
    close: () => workspace.close(),
  };
}
