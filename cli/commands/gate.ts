import { once } from "node:events";
import type { InputOf } from "../../core/input/fields.ts";
import { openGate } from "../../core/serve/gate.ts";
import type { GATE_INPUT } from "../areas/server.ts";
import type { Invocation } from "../invocation.ts";

export async function runGate(
  { profile, options, signal, out }: Invocation,
  input: InputOf<typeof GATE_INPUT>,
): Promise<void> {
  const { socket, group, ...switches } = input;
  const gate = await openGate(profile, { socket, group, switches, serve: !options.noServe });
  out.note(`The gate to "${profile.name}" is open. On the other side, set MAX_GATE=${gate.path}`);
  if (switches.confirmSend) out.note("Each write waits for your yes: run `max approvals` in another terminal.");
  out.note("Ctrl-C closes it.");
  if (!signal.aborted) await once(signal, "abort");
  await gate.close();
}
