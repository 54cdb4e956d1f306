import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Invocation } from "../invocation.ts";

/** A newcomer's first command may be a search, so the demo begins with its whole history fetched. */
export async function fillArchive(cli: Invocation): Promise<void> {
  if (existsSync(join(cli.profile.dataFolder, "archives"))) return;
  await cli.call("store.fetch", { all: true }, { offline: false, onNotice: () => {}, onProgress: () => {} });
}
