/** Waits that end when their caller gives up, with the caller's own reason. */
import { setMaxListeners } from "node:events";

/** Calls `abort` when `signal` aborts, at once if it already has. Returns the way to stop listening. */
export function onAbort(signal: AbortSignal | undefined, abort: () => void): () => void {
  if (signal?.aborted) abort();
  else if (signal) {
    // Many requests share one signal, and Node would warn of a leak on the user's stderr.
    setMaxListeners(0, signal);
    signal.addEventListener("abort", abort);
  }
  return () => signal?.removeEventListener("abort", abort);
}

/** Stops waiting for `work` on abort. The work itself goes on, since others may share it. */
export function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  return new Promise((resolve, reject) => {
    work.then(resolve, reject).finally(onAbort(signal, () => reject(signal?.reason)));
  });
}

export async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    await unlessAborted(new Promise((resolve) => timer = setTimeout(resolve, ms)), signal);
  } finally {
    clearTimeout(timer);
  }
}
