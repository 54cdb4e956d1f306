import { existsSync } from "node:fs";
import { join } from "node:path";
import { writePrivateFile } from "../../core/profile/private-files.ts";
import type { Invocation } from "../invocation.ts";

/** A newcomer's first command may be a search, so the demo begins with its whole history fetched. */
export async function fillArchive(cli: Invocation): Promise<void> {
  const mark = join(cli.profile.dataFolder, "filled");
  if (existsSync(mark)) return;
  await cli.call("store.fetch", { all: true }, { offline: false, onNotice: () => {}, onProgress: () => {} });
  writePrivateFile(mark, "");
}
