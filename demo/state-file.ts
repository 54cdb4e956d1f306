import { existsSync, readFileSync } from "node:fs";
import { MaxError } from "../core/errors.ts";
import { writePrivateFile } from "../core/profile/private-files.ts";

const VERSION = 1;

/** Keeps a stand-in's world between commands. Without a path it keeps nothing. */
export class StateFile<State extends object> {
  readonly #path: string | undefined;
  #text: string | undefined;

  constructor(path?: string) {
    this.#path = path;
  }

  load(): State | undefined {
    const path = this.#path;
    if (path === undefined || !existsSync(path)) return undefined;
    const unusable = (why: string) =>
      new MaxError("configuration_error", `The demo's state in ${path} ${why}.`, { hint: "Run `max demo reset`." });
    let stored: State & { version: number };
    try {
      stored = JSON.parse(this.#text = readFileSync(path, "utf8"));
    } catch {
      throw unusable("cannot be read");
    }
    if (stored?.version !== VERSION) throw unusable("is from another version of max");
    return stored;
  }

  /** Writes only what differs from the last text read or written. */
  save(state: State): void {
    if (this.#path === undefined) return;
    const text = JSON.stringify({ version: VERSION, ...state });
    if (text !== this.#text) writePrivateFile(this.#path, this.#text = text);
  }
}
