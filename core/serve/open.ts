/** Decides where each call runs: behind a gate, in the profile's server, or in this process. */
import { type Action, isLocal } from "../actions/action.ts";
import { ACCOUNT_ACTIONS } from "../actions/catalogue.ts";
import type { CallOptions, CallParameters, Client } from "../actions/client.ts";
import type { AccountWorkspace } from "../actions/workspace.ts";
import { toMaxError } from "../errors.ts";
import type { Caller } from "../policy/caller.ts";
import type { Profile } from "../profile/profile.ts";

export interface ClientOptions {
  /** False starts no server. One that is running is still used, since it holds the one connection. */
  serve?: boolean;
}

/** Opens nothing until the first call. */
export function openClient(profile: Profile, caller: Caller, { serve }: ClientOptions = {}): Client {
  let workspace: Promise<AccountWorkspace> | undefined;
  const local = () =>
    workspace ??= import("../actions/workspace.ts").then((module) => new module.AccountWorkspace(profile));

  async function call(name: string, parameters: CallParameters, options: CallOptions): Promise<unknown> {
    const action = (ACCOUNT_ACTIONS as readonly Action[]).find((one) => one.name === name);
    const needsMax = action !== undefined && !options.offline && !isLocal(action, parameters ?? {});
    if (profile.env.MAX_GATE || (needsMax && profile.envToken === undefined)) {
      const { callRemotely } = await import("./reach.ts");
      const answer = await callRemotely({ profile, caller, serve, local }, { name, action, parameters, options });
      if (answer) return answer.result;
    }
    const { runAction } = await import("../actions/runner.ts");
    return await runAction(await local(), caller, name, parameters, options);
  }

  return {
    async call(name, parameters, options = {}) {
      try {
        if (name !== "watch" || !options.onItem) return await call(name, parameters, options);
        const { keepWatching } = await import("./keep-watching.ts");
        return await keepWatching((...given) => call(name, ...given), parameters, options);
      } catch (error) {
        throw toMaxError(error);
      }
    },
    close: async () => await (await workspace)?.close(),
  };
}
