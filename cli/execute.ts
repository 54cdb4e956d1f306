import { toMaxError } from "../core/errors.ts";
import { sweepTemporaryProfiles } from "../core/login/temporary-profile.ts";
import { foldersOf } from "../core/profile/folders.ts";
import { Recorder } from "./diagnostics/recorder.ts";
import type { Entry } from "./entries.ts";
import { Invocation, type InvocationOptions } from "./invocation.ts";
import { runEntry } from "./run-entry.ts";

/** What happens around every command. */
export async function execute(entry: Entry, given: Record<string, unknown>, options: InvocationOptions): Promise<void> {
  sweepTemporaryProfiles(foldersOf(process.env).state);
  const { out, suite: { address } } = options;
  const toProfile = out.address;
  if (address) out.address = (text) => toProfile(address(text));
  const cli = new Invocation(options);
  const recorder = new Recorder(cli, entry, given);
  cli.onTrace = (trace) => recorder.add(trace);
  try {
    await runEntry(cli, entry, given).finally(() => cli.close());
  } catch (error) {
    await recorder.finish(toMaxError(error));
    throw error;
  }
  await recorder.finish();
}
