import type { Progress } from "../files.ts";

const EVERY_MS = 100;
const STEADY_AFTER_MS = 1000;

/** Turns the byte counts of a transfer into a few reports a second, with the time left. */
export function byteProgress(
  label: string,
  report: (progress: Progress) => void,
): (done: number, total: number | undefined) => void {
  const started = performance.now();
  let reported = 0;
  return (done, total) => {
    const elapsed = performance.now() - started;
    if (elapsed - reported < EVERY_MS && done !== total) return;
    reported = elapsed;
    const canTell = total !== undefined && done > 0 && elapsed >= STEADY_AFTER_MS;
    const secondsLeft = canTell ? Math.max(0, Math.round((total - done) / done * elapsed / 1000)) : undefined;
    report({ label, done, total, unit: "bytes", secondsLeft });
  };
}
