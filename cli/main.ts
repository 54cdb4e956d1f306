import { EXIT_CODES, MaxError } from "../core/errors.ts";
import { runCommandLine } from "./run.ts";

const interrupt = new AbortController();

// The first signal lets the command settle its journal row and tidy up; the second does not wait.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(signal, () => {
    if (interrupt.signal.aborted) process.exit(130);
    interrupt.abort(new MaxError("cancelled", "Cancelled."));
  });
}

// Should a command ever be left waiting for nothing, that must not pass for success.
process.exitCode = EXIT_CODES.internal_error;
runCommandLine(process.argv.slice(2), interrupt).then((status) => process.exit(status));
