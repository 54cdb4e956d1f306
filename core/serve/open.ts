import type { Client } from "../actions/client.ts";
import { localClient } from "../actions/runner.ts";
import { AccountWorkspace } from "../actions/workspace.ts";
import type { Caller } from "../policy/caller.ts";
import type { Profile } from "../profile/profile.ts";

export function openClient(profile: Profile, caller: Caller, _options: { serve?: boolean } = {}): Client {
  return localClient(new AccountWorkspace(profile), caller);
}
