import { wanted } from "../../core/actions/list.ts";
import type { InputOf, PAGING } from "../../core/input/fields.ts";
import { serverStatus, stopServer } from "../../core/serve/control.ts";
import { readLog } from "../../core/serve/log.ts";
import type { Invocation } from "../invocation.ts";
import { logLine } from "../render/server.ts";
import { line } from "../terminal/line.ts";
import { details } from "../terminal/table.ts";

export async function showStatus({ profile, signal, out }: Invocation): Promise<void> {
  out.show(await serverStatus(profile, signal), ({ running, pid, socket, connected, version }) => {
    if (!running) return out.print(line`No server is running. The next command that needs MAX starts one.`);
    const state = connected ? "running, connected to MAX" : "running, not connected";
    out.print(
      details(out, { server: state, process: pid ?? undefined, version, socket: socket ?? undefined }),
    );
  });
}

export async function stop({ profile, out }: Invocation): Promise<void> {
  const stopped = await stopServer(profile);
  out.show(
    { stopped, running: false },
    () => out.print(stopped ? line`The server has stopped.` : line`No server was running.`),
  );
}

export function showLogs({ profile, out }: Invocation, input: InputOf<typeof PAGING>): void {
  const entries = readLog(profile);
  const items = entries.slice(-wanted(input, profile.settings()));
  out.show({ items, hasMore: items.length < entries.length }, () => {
    if (items.length === 0) out.note("No server has run yet.");
    out.print(items.map(logLine));
  });
}
