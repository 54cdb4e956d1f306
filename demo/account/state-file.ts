import { existsSync, readFileSync } from "node:fs";
import { MaxError } from "../../core/errors.ts";
import { writePrivateFile } from "../../core/profile/private-files.ts";
import type { World } from "./world/types.ts";

const VERSION = 1;

export interface State {
  /** Taken again when it is free, so that links which a client has stored keep working. */
  port: number;
  world: World;
}

export function loadState(path: string): State | undefined {
  if (!existsSync(path)) return undefined;
  const unusable = (why: string) =>
    new MaxError("configuration_error", `The demo's state in ${path} ${why}.`, { hint: "Run `max demo reset`." });
  let stored: State & { version: number };
  try {
    stored = JSON.parse(readFileSync(path, "utf8"));
  } catch {
    throw unusable("cannot be read");
  }
  if (stored?.version !== VERSION) throw unusable("is from another version of max");
  return stored;
}

/** Gives a function that writes the state if it has changed. */
export function stateSaver(path: string, state: State, stored?: State): () => void {
  const serialize = ({ port, world }: State) => JSON.stringify({ version: VERSION, port, world });
  let saved = stored && serialize(stored);
  return () => {
    const current = serialize(state);
    if (current !== saved) writePrivateFile(path, saved = current);
  };
}
