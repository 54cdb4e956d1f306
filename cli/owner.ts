import { MaxError } from "../core/errors.ts";
import type { Invocation } from "./invocation.ts";

/** Refuses a command or an option, given as it is typed, in an agent's process. */
export function requireOwner({ caller }: Invocation, typed: string): void {
  if (caller.role === "owner") return;
  throw new MaxError("permission_error", `\`${typed}\` is for the owner, and this is an agent's process.`, {
    hint: "The owner runs it in their own terminal, without MAX_PROFILE_LOCK, MAX_GATE, AI_AGENT or CLAUDECODE.",
  });
}
