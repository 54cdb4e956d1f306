import { MaxError, toMaxError } from "../core/errors.ts";
import { checkInput } from "../core/input/check.ts";
import { addressedTo, DEMO_PROFILE } from "../core/profile/name.ts";
import { type Entry, fieldLabel, GLOBAL_OPTIONS } from "./entries.ts";
import { parseWords } from "./parse.ts";
import { type Route, route } from "./route.ts";
import { Output } from "./terminal/output.ts";

const LONGEST_TIMER = 2 ** 31 - 1;

async function runCommand(entry: Entry, found: Route, out: Output, interrupt: AbortSignal): Promise<void> {
  const { profile, rest } = found;
  const { given, globals } = parseWords(entry, rest);
  const options = checkInput(GLOBAL_OPTIONS, globals, (name) => fieldLabel(name, undefined));
  if (options.help) return (await import("./help.ts")).showHelp(found, out);
  out.format = options.jsonl ? "jsonl" : options.json ? "json" : "text";
  out.quiet = options.quiet ?? false;
  const stop = new AbortController();
  interrupt.addEventListener("abort", () => stop.abort(interrupt.reason));
  const timedOut = new MaxError("timeout", "The time given by --timeout ran out.", {
    hint: "Try again with a longer one.",
  });
  if (options.timeout) setTimeout(() => stop.abort(timedOut), Math.min(options.timeout, LONGEST_TIMER));
  const { execute } = await import("./execute.ts");
  await execute(entry, given, { suite: entry.suite, profileName: profile, options, out, signal: stop.signal });
}

/** Runs one command line and returns its exit status. */
export async function runCommandLine(
  argv: readonly string[],
  interrupt: AbortController,
  out = new Output(),
): Promise<number> {
  const options = argv.slice(0, argv.includes("--") ? argv.indexOf("--") : undefined);
  // A line that cannot be parsed still gets its error as JSON.
  if (options.includes("--json") || options.includes("--jsonl")) out.format = "json";
  const pipeClosed = new MaxError("cancelled", "Nobody reads the output any more.");
  out.onClosed = () => interrupt.abort(pipeClosed);
  try {
    // Tab has the tightest budget of all, and needs nothing of what happens around a command.
    if (argv.join(" ") === "complete words") return await (await import("./completion/words.ts")).printOffers(out);
    const found = await route(argv);
    const { profile } = found;
    if (profile) out.address = (text) => addressedTo(profile, text);
    const asksHelp = [...options, ...found.rest.slice(0, 1)].some((word) => word === "--help" || word === "-h");
    const kind = found.words.length === 0 ? "account" : found.words.join(" ") === "bot" ? "bot" : undefined;
    if (found.entry && !asksHelp) await runCommand(found.entry, found, out, interrupt.signal);
    else if (kind && profile?.toLowerCase() === DEMO_PROFILE && !asksHelp && !options.includes("--version")) {
      return await (await import("./demo/tour.ts")).tour(kind, out, (words) => runCommandLine(words, interrupt, out));
    } else (await import("./help.ts")).showHelp(found, out);
    return 0;
  } catch (thrown) {
    const error = toMaxError(thrown);
    if (error.code === "cancelled" && interrupt.signal.reason === pipeClosed) return 0;
    if (error.code !== "cancelled" || out.format !== "text" || error.details.hint) out.fail(error);
    return error.exitCode;
  }
}
