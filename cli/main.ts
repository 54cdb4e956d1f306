import { MaxError } from "../core/errors.ts";
import { runCommandLine } from "./run.ts";

const interrupt = new AbortController();

// The first signal lets the command settle its journal row and tidy up; the second does not wait.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(signal, () => {
    if (interrupt.signal.aborted) process.exit(130);
    interrupt.abort(new MaxError("cancelled", "Cancelled."));
  });
}

runCommandLine(process.argv.slice(2), interrupt).then((status) => process.exit(status));
