import type { Entry } from "./entries.ts";
import { Invocation, type InvocationOptions } from "./invocation.ts";
import { runEntry } from "./run-entry.ts";

/** What happens around every command. */
export async function execute(entry: Entry, given: Record<string, unknown>, options: InvocationOptions): Promise<void> {
  const cli = new Invocation(options);
  if (cli.options.trace) cli.onTrace = (trace) => cli.out.warnJson(trace);
  try {
    await runEntry(cli, entry, given);
  } finally {
    await cli.close();
  }
}
