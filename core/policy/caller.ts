import type { Environment } from "../profile/environment.ts";

/** Who is asking. An agent sees no hidden chat and no one-time code, and cannot change policy. */
export interface Caller {
  role: "owner" | "agent";
  /** The actions open to it; absent means all of the catalogue. */
  actions?: readonly string[];
  /** Each of its writes waits for the owner's yes. */
  confirm?: boolean;
}

export function callerOf(env: Environment): Caller {
  return { role: env.MAX_PROFILE_LOCK || env.AI_AGENT || env.CLAUDECODE || env.MAX_GATE ? "agent" : "owner" };
}

/** What is left of `caller` once it has also asked to be treated as `asked`. It never gains anything. */
export function narrowCaller(caller: Caller, asked: Partial<Caller>): Caller {
  const { actions: held } = caller;
  return {
    role: caller.role === "agent" || asked.role === "agent" ? "agent" : "owner",
    actions: asked.actions?.filter((name) => !held || held.includes(name)) ?? held,
    confirm: caller.confirm === true || asked.confirm === true,
  };
}
