import type { InputOf } from "../../core/input/fields.ts";
import { serve } from "../../core/serve/server.ts";
import { MINUTE } from "../../core/text/time.ts";
import type { SERVE_INPUT } from "../areas/server.ts";
import type { Invocation } from "../invocation.ts";
import { logLine } from "../render/server.ts";

const BACKGROUND_IDLE_MS = 15 * MINUTE;

export async function runServer(
  { profile, signal, out }: Invocation,
  { background, idle }: InputOf<typeof SERVE_INPUT>,
): Promise<void> {
  const served = await serve(profile, {
    signal,
    background,
    idleMs: idle ?? (background ? BACKGROUND_IDLE_MS : undefined),
    onLog: (entry) => out.quiet || (out.format === "text" ? out.warn(logLine(entry)) : out.warnJson(entry)),
    onNotice: (text) => out.note(text),
  });
  if (!served) {
    out.note(`A server is already running. To run it here instead, first \`${profile.command} server stop\`.`);
  }
}
