import type { TraceEntry } from "../../core/actions/action.ts";
import type { MaxError } from "../../core/errors.ts";
import { kebabCase } from "../../core/input/fields.ts";
import type { Profile } from "../../core/profile/profile.ts";
import { BUILT_IN_SETTINGS, type Settings } from "../../core/profile/settings.ts";
import type { Entry } from "../entries.ts";
import type { Invocation } from "../invocation.ts";
import { dim, type Line, line } from "../terminal/line.ts";

/** `watch` and `mcp` run for days, and only their last moments explain a failure. */
const LONGEST_TRACE = 200;

export function traceLine({ at, ...entry }: TraceEntry): Line {
  const fields = Object.entries(entry).filter(([, value]) => value !== undefined);
  const words = fields.map(([name, value]) => name === "direction" ? value : `${name}=${value}`);
  return line`${dim(`${String(at).padStart(6)} ms`)}  ${words.join(" ")}`;
}

/** Follows one command for `--trace` and `--record`. A failed one is always recorded. */
export class Recorder {
  readonly #cli: Invocation;
  readonly #entry: Entry;
  readonly #given: Record<string, unknown>;
  readonly #startedAt = Date.now();
  readonly #trace: TraceEntry[] = [];

  constructor(cli: Invocation, entry: Entry, given: Record<string, unknown>) {
    this.#cli = cli;
    this.#entry = entry;
    this.#given = given;
  }

  add(entry: TraceEntry): void {
    const timed = { at: Date.now() - this.#startedAt, ...entry };
    if (this.#trace.push(timed) > LONGEST_TRACE) this.#trace.shift();
    this.#print(timed);
  }

  async finish(error?: MaxError): Promise<void> {
    const { options, out } = this.#cli;
    const [command, ms, exit] = [this.#entry.words.join(" "), Date.now() - this.#startedAt, error?.exitCode ?? 0];
    this.#print({ at: ms, direction: "end", exit });
    const { profile, settings } = this.#surroundings();
    const failed = error !== undefined && error.code !== "cancelled";
    // Child processes and reading the records would bury the runs that matter.
    const isRoutine = !this.#entry.action && (this.#entry.declared.unlisted || this.#entry.words[0] === "runs");
    if (!failed && !options.record && (!settings.record || isRoutine)) return;

    // An upgrade under a long command takes this part away, which must not hide how the command ended.
    const runs = await import("./runs.ts").catch(() => undefined);
    const id = runs?.keepRun(profile, settings.keepRunsForDays, this.#startedAt, {
      command,
      given: Object.keys({ ...this.#given, ...options }).map(kebabCase),
      ms,
      exit,
      error: error && { code: error.code, providerCode: error.details.providerCode },
      trace: this.#trace,
    });
    if (!options.record || out.format !== "text") return;
    out.note(id ? `Recorded as ${id}.` : "This run could not be recorded: check keepRunsForDays and `max doctor`.");
  }

  #print(entry: TraceEntry): void {
    const { options, out } = this.#cli;
    if (!options.trace) return;
    if (out.format === "text") out.warn(traceLine(entry));
    else out.warnJson({ trace: entry });
  }

  /** The profile or its settings may be the very thing that failed. */
  #surroundings(): { profile?: Profile; settings: Settings } {
    let profile: Profile | undefined;
    try {
      profile = this.#cli.profile;
      return { profile, settings: profile.settings() };
    } catch {
      return { profile, settings: BUILT_IN_SETTINGS };
    }
  }
}
