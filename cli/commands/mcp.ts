import type { Switches } from "../../core/policy/switches.ts";
import { serveMcp } from "../../mcp/server.ts";
import type { Invocation } from "../invocation.ts";
import { isTerminal } from "../terminal/output.ts";

export async function runMcp(cli: Invocation, switches: Switches): Promise<void> {
  const { profile, suite, signal, onTrace, out } = cli;
  if (isTerminal("stdin")) {
    out.note(`This waits for an MCP client on stdin. \`${profile.command} mcp config\` shows how to connect one.`);
  }
  await serveMcp({
    profile,
    catalogue: suite.areas.flatMap(({ actions }) => actions ?? []),
    switches,
    async openClient(caller) {
      if (profile.isDemo && profile.kind === "account") {
        await (await import("../demo/prepare.ts")).fillArchive(cli);
        await cli.close();
      }
      return await cli.openClient(caller);
    },
    calls: { signal, offline: cli.options.offline, onTrace, onNotice: (text) => out.note(text) },
  });
}
