import { MaxError } from "../errors.ts";
import { sleep } from "../waiting.ts";

export interface Patience {
  signal: AbortSignal;
  forMs: number;
  pauseMs: number;
}

/** Repeats a send while MAX is still processing its upload. That refusal sends nothing, so repeating is safe. */
export async function whenReady<Result>(send: () => Promise<Result>, patience: Patience): Promise<Result> {
  const { signal, forMs, pauseMs } = patience;
  for (const deadline = performance.now() + forMs;; await sleep(pauseMs, signal)) {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof MaxError && error.details.providerCode?.includes("not.ready"))) throw error;
      if (performance.now() < deadline) continue;
      const message = `MAX had not processed the upload after ${Math.round(forMs / 1000)} s, so nothing was sent.`;
      throw new MaxError(error.code, message, {
        ...error.details,
        hint: "Try again later, or send it as a plain file.",
      });
    }
  }
}
