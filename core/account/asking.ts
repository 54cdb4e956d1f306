import type { CallContext } from "../actions/action.ts";

/** Whoever a request is made for. An action passes its context. */
export interface Asking
  extends Pick<CallContext, "signal" | "settings">, Partial<Pick<CallContext, "trace" | "notice" | "progress">> {
  /** Nobody waits for it, so it leaves the burst and the lock to those who do. */
  background?: boolean;
}
