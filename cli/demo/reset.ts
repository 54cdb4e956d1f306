import { rmSync } from "node:fs";
import { badInput } from "../../core/errors.ts";
import { stopServer } from "../../core/serve/control.ts";
import type { Invocation } from "../invocation.ts";
import { line } from "../terminal/line.ts";

export async function resetDemo({ profile, out }: Invocation): Promise<void> {
  if (!profile.isDemo) throw badInput("Only the demo can be reset.", "Run `max demo reset`.");
  await stopServer(profile);
  rmSync(profile.dataFolder, { recursive: true, force: true, maxRetries: 5 });
  out.show({ reset: true }, () => out.print(line`The demo is as new.`));
}
