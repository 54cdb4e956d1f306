import type { InputOf } from "../../core/input/fields.ts";
import { clientEntries } from "../../mcp/client-entries.ts";
import type { MCP_CONFIG_INPUT } from "../areas/agents.ts";
import type { Invocation } from "../invocation.ts";
import { block, bold, line, wrap } from "../terminal/line.ts";

export function showMcpConfig({ profile, out }: Invocation, input: InputOf<typeof MCP_CONFIG_INPUT>): void {
  const { client, ...switches } = input;
  out.show({ items: clientEntries(profile, switches, client), hasMore: false }, ({ items }) => {
    for (const { where, entry } of items) {
      const lines = block(entry, "", Infinity);
      // One client's entry is all of stdout, so that it can be piped.
      if (client) out.note(`${where}:`);
      out.print(client ? lines : [...wrap(`${where}:`, out.width).map(bold), ...lines, line``]);
    }
  });
  if (!Object.values(switches).includes(true)) {
    out.note("The agent can only read. Add --allow-send --confirm-send to let it send what you approve.");
  }
  if (switches.confirmSend) out.note("Each write waits for your yes, in the client's form or in `max approvals`.");
  if (profile.envToken) {
    out.note("The entry holds no token, so the client will need one that is stored in the profile.");
  }
}
