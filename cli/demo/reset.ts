import { rmSync } from "node:fs";
import { badInput } from "../../core/errors.ts";
import { stopServer } from "../../core/serve/control.ts";
import type { Invocation } from "../invocation.ts";
import { requireOwner } from "../owner.ts";
import { line } from "../terminal/line.ts";

export async function resetDemo(cli: Invocation): Promise<void> {
  const { profile, out } = cli;
  if (!profile.isDemo) throw badInput("Only the demo can be reset.", "Run `max demo reset`.");
  // It wipes the demo's settings and lists too.
  if (profile.env.MAX_PROFILE_LOCK) requireOwner(cli, "reset");
  await stopServer(profile);
  rmSync(profile.dataFolder, { recursive: true, force: true, maxRetries: 5 });
  out.show({ reset: true }, () => out.print(line`The demo is as new.`));
}
